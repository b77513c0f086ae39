title: "Donut: stiff across the ring, flat along it"
notes: >-
  Momentum carries the cloud round the ring. Switch to ULA and restart to see it diffuse round
  instead, or watch one chain.
target: {type: formula, potential: "2*(hypot(x, y) - 2.5)^2"}
scheme: baoab
h: 0.05
friction: 0.5
start: {mean: [-2.5, 0], sd: 0.1}
particles: 10000
steps: 1000
speed: 40
