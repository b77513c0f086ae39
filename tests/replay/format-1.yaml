version: 1
title: A session of format 1
notes: Every scheme, target and kind of wall, at a friction low enough for one changed bit to show.
target:
  type: mixture
  weights: [1, 2]
  means: [[-1, 0], [1, 0.5]]
  covs: [[0.5, 0.4], [1, 0.3]]
constraint: none
start: {mean: [0.5, -0.5], cov: [[1, 0.3], [0.3, 0.5]]}
h: 0.02
friction: 0.1
projection: bregman
lambda: 0.1
bregman_matrix: [[1, 0], [0, 1]]
gauge_center: auto
batch: 0
gradient_noise: 0
horizon: 1
smoothing: auto
precond: auto
h_decay: 0
particles: 100
seed: 1
steps: 700
eps: 0.1
burn_in: 100
bandwidth: 1
speed: 60
view: cloud
zoom: target
magnify: 1
pan: [0, 0]
coordinates: auto
metric: w2
axis: steps
map: "off"
lanes:
- {scheme: baoab, temperature: 1}
- {scheme: ald-elp, temperature: 1}
- {scheme: ald-em, temperature: 0.7}
timeline:
- {step: 80, lane: 2, set: {scheme: klmc, gradient_noise: 0.5}}
- {step: 80, lane: 3, set: {scheme: mala}}
- {step: 100, copy: 1}
- {step: 100, lane: 4, set: {scheme: krmid}}
- step: 150
  set:
    constraint: {type: circle, center: [0.2, 0], radius: 1.5}
    lambda: 0.5
    bregman_matrix: [[0.75, 0.25], [0.25, 0.75]]
- {step: 180, lane: 4, set: {scheme: rbaoab}}
- {step: 200, set: {projection: gauge, gauge_center: [0.4, 0.1]}}
- {step: 230, set: {constraint: triangle}}
- {step: 250, lane: 2, drop: [2, 2]}
- {step: 260, lane: 2, set: {scheme: pula}}
- step: 270
  set:
    projection: bregman
    target: {type: gaussian, mean: [0.1, 0], cov: [[2, 0.5], [0.5, 1.5]]}
- step: 300
  set:
    constraint: none
    target:
      type: formula
      potential: x^2/8 + y^2/2 + sin(3*x)*cos(y) + log(1 + exp(x - y)) + tanh(y)
- {step: 310, lane: 2, set: {scheme: rmid, h_decay: 0.05}}
- {step: 310, lane: 4, set: {scheme: obabo}}
- {step: 500, close: 3}
- step: 500
  set:
    batch: 2
    target:
      type: regression
      data:
      - [1, 0.3, 1]
      - [0.2, 1, 2]
      - [1, 1, 2.5]
      - [1, -1, 0.1]
      - [-0.4, 0.7, 0.3]
      - [0.1, 0.1, -0.2]
- {step: 520, lane: 1, set: {scheme: sms-ubu}}
- {step: 520, lane: 2, set: {scheme: sgld}}
- {step: 520, lane: 3, set: {scheme: em}}
- step: 600
  set:
    target: {type: gaussian, cov: [[2, 0.5, 0.1], [0.5, 1.5, -0.3], [0.1, -0.3, 1]]}
    start: smoothed
    scheme: ubu
- {step: 650, set: {target: {type: spectral, dim: 5}, scheme: ald-elp}}
stream_version: 1
hashes:
- {step: 0, hash: "46de52c7ab48b3a3"}
- {step: 1, hash: "923c56a761806791"}
- {step: 10, hash: "21e31f343b1e01f6"}
- {step: 20, hash: d8a506aa504aa7bd}
- {step: 30, hash: "25d2bb45f6c1b450"}
- {step: 40, hash: a77da87caaeca658}
- {step: 50, hash: "920df7385da9c3f3"}
- {step: 60, hash: "358ae8bccf25d74f"}
- {step: 70, hash: "6dfa424cc79945c8"}
- {step: 80, hash: "4ec4d14d3e8670e6"}
- {step: 90, hash: ead505d4bc459bdb}
- {step: 100, hash: "2238b6c4a5ab3f19"}
- {step: 110, hash: e9ad4425d2a5c874}
- {step: 120, hash: "89a209cfd350c92c"}
- {step: 130, hash: "349b2ae4b884287c"}
- {step: 140, hash: a21c210bfc91fa87}
- {step: 150, hash: "7ea56b14d12e6811"}
- {step: 160, hash: "8e65f80b216d4a75"}
- {step: 170, hash: "25e3c04749639014"}
- {step: 180, hash: "7730f829e73332a9"}
- {step: 190, hash: "0945f443f989e5f3"}
- {step: 200, hash: b1c8a2bb36cf382a}
- {step: 230, hash: "0e5b1f56ab959967"}
- {step: 250, hash: "44b798c0fd8924cd"}
- {step: 260, hash: e20acf687e4a464e}
- {step: 270, hash: e0cfe6f366a2d1bb}
- {step: 300, hash: "4368893aeb563aab"}
- {step: 310, hash: "7e8888e5ad9a63b2"}
- {step: 400, hash: "0a608ccf8325cc44"}
- {step: 500, hash: "5b810349f2b31fb4"}
- {step: 520, hash: e00fb4f3c1c3df9c}
- {step: 600, hash: "2611b79924ee2909"}
- {step: 650, hash: c000b0cc94562365}
- {step: 700, hash: b0693e0a21587b97}
