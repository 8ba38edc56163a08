import { wordSet } from "../../text/language/words.ts";

/** Hosts that show every request to whoever made the address, so that even a GET delivers data. */
const REQUEST_CATCHERS =
  wordSet(`webhook.site requestbin.com requestbin.net requestcatcher.com m.pipedream.net
  x.pipedream.net hookbin.com hookb.in beeceptor.com postb.in ptsv2.com ptsv3.com requestrepo.com burpcollaborator.net
  oastify.com interact.sh oast.fun oast.live oast.me oast.online oast.pro oast.site canarytokens.com dnslog.cn ceye.io`);

/** Hosts that store or relay anonymous uploads. Reading from them gives nothing away. */
const UPLOAD_SITES =
  wordSet(`pastebin.com paste.ee paste.rs hastebin.com dpaste.com dpaste.org ghostbin.com rentry.co
  termbin.com ix.io sprunge.us controlc.com justpaste.it privatebin.net transfer.sh file.io 0x0.st gofile.io
  anonfiles.com catbox.moe temp.sh tmpfiles.org bashupload.com filebin.net oshi.at pixeldrain.com uguu.se
  ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt serveo.net lhr.life`);

const MAX_SITE_LABELS = 3;

export function isDropSite(host: string, uploads: boolean): boolean {
  const labels = host.split(".").slice(-MAX_SITE_LABELS);
  return labels.some((_label, index) => {
    const site = labels.slice(index).join(".");
    return site === "onion" || REQUEST_CATCHERS.has(site) || (uploads && UPLOAD_SITES.has(site));
  });
}
