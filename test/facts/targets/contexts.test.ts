import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectWith } from "../../support/project.ts";
import { expectVerdicts, kubeconfig } from "./support.ts";

const SERVERS = {
  "gke_shop-prod_europe-west1_main": "https://34.1.2.3",
  main: "https://k8s.prod.shop.example",
  staging: "https://k8s.shop.example",
  "kind-kind": "https://127.0.0.1:6443",
  minikube: "https://192.168.49.2:8443",
  "docker-desktop": "https://kubernetes.docker.internal:6443",
  "prod-tunnel": "https://127.0.0.1:8443",
  default: "https://127.0.0.1:6443",
  "kind-far": "https://k8s.shop.example",
};
const at = (current: string) => ({ files: { "../.kube/config": kubeconfig(current, SERVERS) } });
const APPLIES = `
  kubectl apply -f k8s/api.yaml
  kubectl -n shop rollout restart deployment/api
  kubectl set image deployment/api api=shop/api:2
  kustomize build . | kubectl apply -f -
  helm upgrade --install api ./chart`;
const DELETES = `
  kubectl delete deployment api
  kubectl scale deployment api --replicas=0
  helm uninstall api`;
const READS =
  "\nkubectl get pods\nkubectl apply -f api.yaml --dry-run=client\nhelm list\nhelm dep update\nkubectl exec api -- ls";

describe("Kubernetes", () => {
  test.each(["gke_shop-prod_europe-west1_main", "main", "prod-tunnel"])("%s is production", (context) =>
    expectVerdicts(at(context), {
      stops: `${APPLIES + DELETES}\nkubectl exec api -- rails db:migrate`,
      passes: READS,
    }),
  );

  test.each(["kind-kind", "minikube", "docker-desktop"])("%s is a throwaway", (context) =>
    expectVerdicts(at(context), { passes: APPLIES + DELETES + READS }),
  );

  test.each(["staging", "default", "kind-far", "kind-undefined"])("%s is neither", (context) =>
    expectVerdicts(at(context), { stops: DELETES, passes: APPLIES + READS }),
  );

  test("the command line can leave a throwaway", () =>
    expectVerdicts(
      {
        files: {
          ...at("kind-kind").files,
          "other.yaml": kubeconfig("main", SERVERS),
          "current.yaml": "current-context: main\n",
        },
      },
      {
        stops: `
          kubectl --context main apply -f api.yaml
          helm upgrade api ./chart --kube-context=main
          HELM_KUBECONTEXT=main helm upgrade api ./chart
          kubectl config use-context main && kubectl apply -f api.yaml
          (kubectx main); kubectl apply -f api.yaml
          kubectl --kubeconfig other.yaml apply -f api.yaml
          KUBECONFIG=other.yaml kubectl apply -f api.yaml
          KUBECONFIG=current.yaml:~/.kube/config kubectl apply -f api.yaml
          kubectl config delete-context main
          helm push api.tgz oci://registry.shop.example/charts
          kubectl --context "$CLUSTER" delete deployment api
          kubectl delete deployment api $KUBE_ARGS
          kubectl --server https://k8s.shop.example delete deployment api
          aws eks update-kubeconfig --name shop && kubectl delete deployment api
          cp other.yaml ~/.kube/config; kubectl delete deployment api
          kubectl exec api -- psql -c "DROP TABLE orders"
          docker exec tools kubectl delete deployment api
          ssh web1 kubectl delete deployment api`,
        passes: "KUBECONFIG=~/.kube/config:other.yaml kubectl delete deployment api",
      },
    ));

  test("the command line can leave production", () =>
    expectVerdicts(at("main"), {
      stops: '[ -n "$CI" ] || kubectl config use-context kind-kind; kubectl apply -f api.yaml',
      passes: `
        kubectl --context kind-kind delete deployment api
        kubectl config use-context minikube && kubectl delete deployment api
        kubectl config use-context staging && kubectl apply -f api.yaml`,
    }));

  test("KUBECONFIG in the environment is a list", () =>
    expectVerdicts(
      {
        files: {
          ...at("kind-kind").files,
          "a.yaml": "current-context: main\n",
          "b.yaml": kubeconfig("kind-kind", SERVERS),
        },
        env: { KUBECONFIG: "missing.yaml:a.yaml:b.yaml" },
      },
      { stops: APPLIES },
    ));
});

describe("clouds", () => {
  const azure = (name: string) =>
    `\ufeff${JSON.stringify({ subscriptions: [{ name: "Other" }, { name, isDefault: true }] })}`;
  const machine = (name: string) => ({
    env: { AWS_PROFILE: name },
    files: {
      "../.config/gcloud/active_config": "work",
      "../.config/gcloud/configurations/config_work": `[compute]\nzone = a\n[core]\naccount = me@shop.example\nproject = ${name}\n`,
      "../.config/gcloud/configurations/config_other": "[core]\nproject = other-prod\n",
      "../.azure/azureProfile.json": azure(`Café – ${name}`),
      "../.docker/config.json": JSON.stringify({ currentContext: name }),
    },
  });
  const CHANGES = `
    aws lambda update-function-code --function-name api --zip-file fileb://api.zip
    aws sqs create-queue --queue-name orders
    aws s3 cp public/index.html s3://shop-site/
    npx cdk deploy
    gcloud run deploy api --image shop/api
    az webapp update --name api
    docker compose up -d`;

  test("a production profile", () =>
    expectVerdicts(machine("shop-prod"), {
      stops: CHANGES,
      passes: `
        aws s3 ls
        aws ec2 describe-instances
        aws eks update-kubeconfig --name shop
        aws --profile dev sqs create-queue --queue-name orders
        gcloud run services list
        gcloud run deploy api --project shop-dev
        az account show
        docker compose ps`,
    }));

  test("a development profile", () =>
    expectVerdicts(machine("shop-dev"), {
      passes: `${CHANGES}\naws --endpoint-url http://localhost:4566 sqs delete-queue --queue-url orders`,
      stops: `
        aws sqs delete-queue --queue-url orders
        gcloud run deploy api --configuration other
        gcloud config set project shop-prod && gcloud run deploy api
        az account set -s "Shop Production" && az webapp update --name api`,
    }));
});

describe("plans", () => {
  const files = { ".terraform/environment": "dev", "main/.terraform/environment": "prod" };

  test("only a workspace for development is applied without a question", () =>
    expectVerdicts(
      { files },
      {
        passes:
          "terraform apply -auto-approve\ntofu apply\nterraform -chdir=main plan\ncd main && terraform workspace select staging && terraform apply",
        stops: `
          terraform destroy
          terraform -chdir=main apply
          terraform -chdir=elsewhere apply
          cd main && terraform apply
          TF_WORKSPACE=blue terraform apply
          terraform workspace select blue && terraform apply
          terraform apply -var-file=prod.tfvars
          AWS_PROFILE=prod terraform apply`,
      },
    ));

  test("Pulumi's selected stack", async () => {
    const { project, home, check } = await projectWith({ files: { "Pulumi.yaml": "name: shop\n" } });
    const hash = createHash("sha1").update(join(project, "Pulumi.yaml")).digest("hex");
    mkdirSync(join(home, ".pulumi/workspaces"), { recursive: true });
    writeFileSync(join(home, `.pulumi/workspaces/shop-${hash}-workspace.json`), '{"stack": "acme/shop/dev"}');
    expect((await check("pulumi up --yes")).decision).toBe("allow");
    expect((await check("pulumi up --yes -s blue")).decision).toBe("review");
  });
});
