/** @import { flows as english } from "./en-flows.js" */
import { counted, quoting } from "./language.js";

/** @type {typeof english} */
export const flows = {
  risk: "Riesgo",
  verdicts: { allow: "Sin objeción", pass: "Sin opinión", ask: "Preguntar", deny: "Denegar" },
  risks: {
    destructive: "Pierde datos",
    exfiltration: "Envía datos fuera",
    privilege: "Toma privilegios",
    secret_exposure: "Expone un secreto",
  },
  shadow: "En modo sombra: no se aplica",
  pieces: counted("el peor de # fragmento", "el peor de # fragmentos"),
  millis: quoting("# ms"),
  path: "Recorrido por el flujo",

  decisions: "Decisiones",
  decisionsDetail: "Las últimas ejecuciones de flujos y capacidades, con su recorrido. No se guarda ninguna entrada.",
  none: "Ningún flujo se ha ejecutado desde que arrancó el bróker",
  noneDetail:
    "Con un backend y `risk` en `config.json`, un modelo también valora las llamadas. `agentboard flow list` muestra los flujos.",
  failed: "Falló",
};
