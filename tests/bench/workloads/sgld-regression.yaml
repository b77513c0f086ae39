target: {type: regression, data: ../../../presets/regression.csv, noise_sd: 1}
start: {mean: 0.1, sd: 0.1}
scheme: sgld
batch: 5
h: 0.004
