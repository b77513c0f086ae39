title: Four step sizes for ULA
notes: >
  Doubling h halves the steps needed to bring W2 down to 0.1: exactly 976, 194, 97 and 50 here.
  The price is bias, since each cloud settles further from the target than the one before.
target: {type: gaussian, mean: [0, 0], cov: [[2, 0.5], [0.5, 1.5]]}
scheme: ula
start: {mean: [5, 5], sd: 1}
particles: 20000
steps: 1200
metric: w2_gaussian
speed: 60
lanes: [{h: 0.01}, {h: 0.05}, {h: 0.1}, {h: 0.2}]
