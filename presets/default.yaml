title: A cloud flows into a triangle
notes: >
  The cloud starts outside the set, and a penalty draws it in. Press + for longer steps, p for the
  other projection and i for the next scheme, and watch the cloud and W2 answer.
target: {type: gaussian, mean: [0, 0], cov: [[1, 0], [0, 1]]}
constraint: {type: triangle, vertices: [[-2, -1], [2, -1], [0, 1.5]]}
gauge_center: [0.8, -0.4]
lambda: 0.3
scheme: baoab
h: 0.05
friction: 3
start: {mean: [-3, 1.5], sd: 0.2}
particles: 20000
speed: 30
