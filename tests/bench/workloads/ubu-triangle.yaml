target: {type: gaussian, mean: [0, 0], cov: 1}
constraint: {type: triangle, vertices: [[-1, -1], [3, -1], [-1, 2]]}
projection: gauge
lambda: 0.1
start: {mean: 0.1, sd: 0.1}
scheme: ubu
h: 0.05
friction: 2
