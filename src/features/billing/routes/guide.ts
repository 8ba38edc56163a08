import { publicOrigin } from "../../../http/exchange.ts";
import { route } from "../../../http/route.ts";

export const getBillingGuide = route({
  name: "getBillingGuide",
  method: "GET",
  path: "/docs/billing/agents",
  summary: "Read how an agent signs up, watches its usage and has a person pay",
  access: "open",
  produces: ["text/plain"],
  handle: (context) =>
    new Response(guideFor(publicOrigin(context)), {
      headers: { "Content-Type": "text/plain; charset=utf-8" },
    }),
});

function guideFor(origin: string): string {
  return `Gatehouse billing, for agents

All paths are under ${origin}. Send the API key in the x-api-key header, and bodies as JSON.

1. GET /api/billing/plans lists what is sold. It needs no key.
2. POST /api/auth/signup with {"email", "password", "tosAccepted": true} answers with an apiKey. Accept the
   terms, which are at the catalog's termsUrl if there are any, only if the person you work for has agreed.
3. GET /api/usage/summary tells what is used and what is left this month.
4. A 402 PLAN_LIMIT_EXCEEDED means that the action was not judged. Do not go ahead with it.
5. To buy, send an entry's apiCheckout request with an owner's key. It charges nothing, and answers with a
   link. Give the link to a person, who pays on Stripe's page.
6. GET /api/billing shows the new plan or the purchase once Stripe has reported the payment.
`;
}
