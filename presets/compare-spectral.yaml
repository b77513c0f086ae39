title: Annealing in 50 dimensions, by Euler and with an exact linear part
notes: >
  As the smoothing goes, the narrowest coordinates become too stiff for Euler's step, and from
  dimension 45 they blow up. The first and last coordinates are shown.
target: {type: spectral, dim: 50, smoothing_scale: 5}
horizon: 2.5
h: 0.001
start: smoothed
particles: 800
steps: 2500
metric: kl
coordinates: [1, 50]
zoom: axes
speed: 200
lanes: [{scheme: ald-em}, {scheme: ald-elp}]
