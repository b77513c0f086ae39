title: Independent mini-batches against shuffled sweeps
notes: >
  Drawing each batch afresh adds noise that widens the cloud. Sweeping through a shuffle of the
  rows and back cancels nearly all of it, at the same cost.
target: {type: regression, data: regression.csv, noise_sd: 1.0}
h: 0.02
friction: 5
batch: 5
start: {mean: [0, 0], sd: 0.1}
particles: 50000
steps: 500
metric: w2_gaussian
speed: 60
lanes: [{scheme: ubu}, {scheme: sms-ubu}]
