target: {type: gaussian, mean: [0, 0], cov: 1}
constraint: {type: circle, radius: 0.5}
lambda: 0.1
start: {mean: 0.1, sd: 0.1}
scheme: baoab
h: 0.05
friction: 2
