title: Bregman against gauge on a soft wall
notes: >
  The Bregman penalty is the same all round the disc. The gauge, centred to the right, is stiff on
  that side and slack on the other, so its cloud sits to the left. The hard target is the same.
target: {type: gaussian, mean: [0, 0], cov: [[4, 0], [0, 4]]}
constraint: {type: circle, center: [0, 0], radius: 1}
gauge_center: [0.6, 0]
lambda: 0.5
scheme: baoab
h: 0.1
friction: 1
start: {mean: [0, 0], sd: 0.1}
particles: 20000
steps: 1000
speed: 30
lanes: [{projection: bregman}, {projection: gauge}]
