page: the simulator's speed
lead: "The engine plays {turns} creature turns a second on one core. The signature of its results is {signature}: two engines that share it played these battles alike."
cases: By case
cell: "Setting up one cell of a sweep takes {ms:.1f} ms."
plot:
  bench: Speed of the engine
  case: "{case}, {n} {n:core|cores}"
  millions: millions of creature turns a second
