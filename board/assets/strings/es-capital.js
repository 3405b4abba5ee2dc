import { counted, pairing, quoting } from "./language.js";

/** @type {typeof import("./en-capital.js").capital} */
export const capital = {
  title: "Capital",
  scope: "De quién son las cifras",
  scopes: { local: "Este despliegue", fleet: "Todos los despliegues" },
  period: "Periodo",
  lastDays: counted("Hoy", "Últimos # días"),
  allTime: "Desde el principio",
  step: counted("cada punto es un día", "cada punto son # días"),
  simulated: "Cifras simuladas",
  loading: "Sumando…",
  needsBroker: "Estas cifras necesitan un broker en marcha.",
  failed: quoting("No se pudieron actualizar las cifras: #"),
  reading: quoting("Aún se están leyendo las cadenas (#), así que las cifras son parciales."),
  folderProblem: quoting("No se puede leer la carpeta: #"),
  badChains: counted(
    "Una cadena no supera la verificación y solo cuenta hasta su fallo:",
    "# cadenas no superan la verificación y solo cuentan hasta su fallo:",
  ),
  partial: "Incompleto: las entradas de Q Agent Board no registran todo esto.",
  partialMark: "Incompleto",
  notRecorded: "No consta en las entradas de Q Agent Board",
  nothingYet: "Nada que medir en este periodo",
  empty: {
    period: {
      title: "No hay nada en este periodo",
      detail:
        "Las cifras aparecen cuando un agente hace una llamada o usa un modelo. Puede haberlas en un periodo más largo.",
    },
    setting: {
      title: "No hay una carpeta de despliegues",
      detail:
        "Reúne sus registros con `audit forward` o `audit collect` e indica la carpeta como `chains_dir` en tu `config.json`.",
    },
    folder: { title: "La carpeta no tiene cadenas", detail: "Cada despliegue necesita en ella un `NOMBRE.log`." },
  },

  before: quoting("Periodo anterior: #"),
  estimated: quoting("Parte estimada: #"),
  tasks: counted("# tarea", "# tareas"),
  tokenSplit: pairing("#1 locales, #2 fundacionales"),
  refused: counted("# denegada automáticamente", "# denegadas automáticamente"),
  prompts: counted("# consulta", "# consultas"),
  noWaits: "Ninguna espera ha terminado",
  meanWait: quoting("# de media"),
  answers: pairing("Permitidas: #1, denegadas: #2"),
  withPayload: counted("# decisión con su contenido", "# decisiones con su contenido"),

  table: "Tabla",
  tableOf: quoting("Tabla: #"),
  more: counted("Hay una fila más en la tabla.", "Hay # filas más en la tabla."),
  day: "Día",
  model: "Modelo",
  unit: "Unidad",
  deployment: "Despliegue",
  noModel: "Sin modelo",
  noClass: "Sin clase",
  others: "El resto",
  fields: {
    cost_eur: "Coste",
    estimated_eur: "Parte estimada",
    local_eur: "Local",
    foundational_eur: "Fundacional",
    local_tokens: "Locales",
    foundational_tokens: "Fundacionales",
    tasks: "Tareas",
    calls: "Llamadas",
    prompts: "Consultas",
    human_allowed: "Permitidas",
    human_denied: "Denegadas",
    auto_allowed: "Permitidas",
    auto_denied: "Denegadas",
    with_payload: "Con contenido",
    waits: "Esperas",
    waited_seconds: "Tiempo de espera",
    cost_per_task_eur: "Coste por tarea",
    local_share: "Proporción local",
    prompt_share: "Llamadas consultadas",
    allow_share: "Tasa de aprobación",
    coverage: "Cobertura de contexto",
    mean_wait_seconds: "Espera media",
  },
  charts: {
    cost: { title: "Coste en el tiempo", means: "Tokens usados, a precios de API.", none: "No consta ningún coste." },
    models: {
      title: "Coste por modelo",
      means: "El coste del periodo, de mayor a menor.",
      none: "No consta el uso de ningún modelo.",
    },
    deployments: {
      title: "Coste por despliegue",
      means: "El coste del periodo en cada cadena.",
      none: "No consta ningún coste.",
    },
    perTask: {
      title: "Coste por tarea",
      means: "Coste ÷ tareas. Un día sin tareas deja un hueco.",
      none: "No consta ninguna tarea.",
    },
    tokens: {
      title: "Local frente a fundacional",
      means: "Tokens de modelos propios y de proveedores.",
      none: "No consta ningún token.",
    },
    prompts: {
      title: "Llamadas frente a consultas",
      means: "Todas, y las que se consultaron a una persona.",
      none: "Ninguna llamada llegó al control.",
    },
    waiting: {
      title: "Tiempo esperando a personas",
      means: "La suma de lo que duró cada solicitud.",
      none: "No consta ninguna espera.",
    },
    human: {
      title: "Decisiones humanas por unidad",
      means: "Solicitudes que alguien permitió o denegó.",
      none: "Nadie ha respondido a una solicitud.",
    },
    automatic: {
      title: "Decisiones automáticas por unidad",
      means: "Lo que resolvieron reglas, límites y plazos.",
      none: "Nada se resolvió automáticamente.",
    },
    coverage: {
      title: "Cobertura de contexto",
      means: "Decisiones humanas con la llamada entera.",
      none: "Nadie ha respondido a una solicitud.",
    },
  },

  chains: "Cadenas",
  chainsMean:
    "Los registros de los que salen las cifras. Entradas y cabeza son de toda la cadena; lo demás, del periodo.",
  chainHeadings: [
    "Despliegue",
    "Estado",
    "Coste",
    "Permitidas / denegadas",
    "Aprobación",
    "Cobertura",
    "Entradas",
    "Última entrada",
    "Cabeza",
  ],
  states: {
    intact: "Íntegra",
    restarted: "Reiniciada",
    broken: "Rota",
    unreadable: "Ilegible",
    reading: "Leyéndose",
  },
  original: "Q Agent Board",
  checked: quoting("comprobada el #"),

  definitions: "Qué significan las cifras",
  source:
    "El broker calcula cada una a partir del registro de auditoría, por días en UTC. Una raya indica que no hay valor, lo cual no es cero.",
  tiles: {
    cost_eur:
      "Tokens usados, a precios de API, que se registran al acabar cada turno y cada cinco minutos si es largo. Con una suscripción no es tu factura. ≈ marca una suma para la que hubo que suponer algún precio.",
    cost_per_task_eur: "Coste local y fundacional ÷ tareas. Una tarea es un turno de un agente que usó un modelo.",
    local_share:
      "Tokens de modelos locales ÷ todos los tokens. Un modelo es local si `models.json` lo clasifica así; si no, es fundacional.",
    calls: "Llamadas a herramientas que llegaron al control, fuera cual fuera su respuesta.",
    prompt_share: "Consultas ÷ llamadas. Una consulta es una llamada por la que se preguntó a una persona.",
    waited_seconds:
      "La suma del tiempo entre cada solicitud y su final. Si varios agentes esperan a la vez, cuentan todos. Una espera que se responde en la terminal no acaba hasta que la llamada se ha ejecutado.",
    allow_share: "Solicitudes que las personas permitieron ÷ las que permitieron o denegaron.",
    coverage:
      "Decisiones humanas cuya entrada guarda la llamada entera ÷ todas las decisiones humanas. El registro solo guarda llamadas enteras si lo activas.",
  },
  terms: [
    ["Periodo anterior", "La misma cifra en otros tantos días, justo antes del periodo."],
    ["Sin clase", "Coste de las entradas de Q Agent Board, que no dicen si un modelo es local."],
    ["Íntegra", "Cada entrada se sigue de la anterior. `audit verify` dice qué es lo que eso no demuestra."],
    [
      "Reiniciada, rota",
      "Una cadena reiniciada vuelve a empezar a medio camino: cada parte se verifica y cuenta, pero entre ellas pueden faltar entradas. Una rota solo cuenta hasta su fallo.",
    ],
  ],
};
