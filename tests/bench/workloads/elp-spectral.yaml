target: {type: spectral, dim: 60, smoothing_scale: 5}
start: smoothed
scheme: ald-elp
horizon: 2.5
h: 0.001
