title: A cloud flows into a triangle
notes: >
  The cloud starts outside the set, and a penalty draws it in. The gauge's centre sits low on the
  right, so the wall is stiff below and slack on the left, where particles leak. p makes it even,
  i swaps it for a hard wall, and a few presses of + turn the stiff edge into a catapult.
say: A soft wall leaks. Try + (step size), p (projection) and i (scheme).
target: {type: gaussian, mean: [0, 0], cov: [[9, 1], [1, 3]]}
constraint: {type: triangle, vertices: [[-5, -2], [5, -2], [2, 3]]}
projection: gauge
gauge_center: [2, -1.2]
lambda: 0.2
scheme: obabo
h: 0.25
friction: 2
start: {mean: [-5, 3], sd: 0.3}
particles: 20000
steps: 300
speed: 20
