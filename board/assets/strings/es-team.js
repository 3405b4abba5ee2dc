import { counted, pairing, quoting } from "./language.js";

/** @type {typeof import("./en-team.js").team} */
export const team = {
  signInTitle: "Entra en el tablero de tu equipo",
  signInDetail: "Pega tu propio token, que quien administra el servidor crea con `agentboard token create`, o un enlace de `agentboard board`.",
  pasteToken: "Token o enlace de acceso",
  notAPerson: "Ese token es de un agente o de un worker. Entra con uno de operador o de observador.",
  tokenEnded: quoting("Se cerró tu sesión: el token de # se revocó o ha caducado. Vuelve a entrar, o pide otro al administrador."),
  signedInAs: quoting("Sesión de #"),
  administrator: "administrador",
  kinds: { operator: "operador", viewer: "observador" },

  viewing: "Solo observas: responderá un operador.",
  onlyViews: "Has entrado como observador, y no puedes cambiar nada.",
  onlyUnits: quoting("Eso afecta a todas las unidades, y tu token se limita a #."),
  notAdministrator: "Eso es solo para el administrador del servidor.",

  awaits: {
    team: {
      mark: "Espera al equipo",
      short: "Equipo",
      detail: "Debe aprobarla un operador del servidor del equipo. Aquí solo se puede denegar.",
      hint: "Solo se aprueba en el tablero del equipo.",
    },
    first: {
      mark: "0 de 2 aprobaciones",
      short: "0 de 2",
      detail: "Deben aprobarla dos personas. Una basta para denegarla.",
      hint: "La tuya sería la primera de dos aprobaciones.",
    },
    second: {
      mark: "1 de 2 aprobaciones",
      short: "1 de 2",
      detail: quoting("# dio la primera. Espera a una segunda persona."),
      hint: "La tuya es la segunda: con ella se ejecuta.",
    },
    other: { detail: "Diste la primera. Espera a una segunda persona.", hint: "Espera a una segunda persona." },
    unnamed: "Para aprobarla, entra con un token con nombre.",
  },
  firstApprovals: counted("# solicitud tiene tu aprobación y espera a una segunda persona.", "# solicitudes tienen tu aprobación y esperan a una segunda persona."),
  notYours: counted("# solicitud sigue en espera, porque no puedes aprobarla.", "# solicitudes siguen en espera, porque no puedes aprobarlas."),
  by: quoting("por #"),
  byBoth: pairing("por #1 y #2"),
  firstBy: quoting("primera aprobación de #"),

  noGrant: "Los permisos se dan en la máquina de la solicitud.",
  machine: "Máquina",
  machines: {
    title: "Máquinas",
    detail: "Las que se han unido a este servidor. Cada una juzga sus llamadas, bajo la política del equipo.",
    none: "No se ha unido ninguna máquina",
    noneDetail: "Dale a una un token de agente, y ejecuta allí `agentboard join`.",
    linked: "Conectada",
    silent: "Sin noticias",
    left: "Se fue",
    revoked: "Sin token",
    forked: "Registro bifurcado",
    forkRemedy: "Su registro ya no continúa la copia de aquí. Averigua si su carpeta se restauró, se clonó o se reescribió; luego haz que se una con un token de otro nombre.",
    heard: quoting("Último contacto: #"),
    entries: counted("Registro hasta la entrada #", "Registro hasta la entrada #"),
  },
  uplink: {
    up: "Equipo: conectado",
    down: "Equipo: sin conexión",
    upDetail: pairing("Conectada a #1 como #2."),
    downDetail: pairing("#2 no llega al servidor del equipo, #1. Sigue en vigor la última política del equipo."),
    cause: quoting("Causa: #"),
    backlog: counted("Queda # actualización por enviar.", "Quedan # actualizaciones por enviar."),
  },
};
