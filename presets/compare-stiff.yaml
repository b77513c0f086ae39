title: Annealing into a narrow target, by Euler and with an exact linear part
notes: >
  The stable step shrinks as the modes narrow. Euler passes its limit after step 280 and blows up;
  integrating the linear part exactly has no limit to pass.
target:
  type: mixture
  weights: [0.75, 0.25]
  means: [[-2, 0], [2, 0]]
  covs: [[[0.5, 0], [0, 0.01]], [[0.5, 0], [0, 0.01]]]
smoothing: [2.5, 0.05]
precond: [1, 1]
horizon: 20
h: 0.05
start: smoothed
particles: 10000
steps: 400
zoom: axes
speed: 30
lanes: [{scheme: ald-em}, {scheme: ald-elp}]
