title: ULA against annealing on two modes
notes: >
  Every particle starts in the smaller mode, and under ULA nearly all stay there. Annealing blurs
  the modes into one, and the cloud splits 30/70 as they part again.
target:
  type: mixture
  weights: [0.3, 0.7]
  means: [[-2.5, 0], [2.5, 0]]
  covs: [[[0.25, 0], [0, 0.25]], [[0.25, 0], [0, 0.25]]]
smoothing: [8, 1]
precond: [1, 1]
horizon: 150
h: 0.05
start: {mean: [-2.5, 0], sd: 0.3}
particles: 10000
steps: 3000
speed: 120
lanes: [{scheme: ula}, {scheme: ald-em}, {scheme: ald-elp}]
