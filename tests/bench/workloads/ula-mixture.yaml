target: {type: mixture, weights: [0.75, 0.25], means: [[0, 0], [8, 0]], covs: [1, 1]}
start: {mean: 0.1, sd: 0.1}
scheme: ula
h: 0.05
