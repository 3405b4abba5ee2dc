# To try these fixtures on a model, name a backend of your configuration here.
targets:
  jev: { backend: typesafe, model: jev-latest }
budget: { max_calls: 100, max_cost_usd: 0.1 }
repeat: 3
