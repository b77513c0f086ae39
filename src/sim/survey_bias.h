/* The stability map's curve of final W2 against h, and the order of bias fitted to it. */
#pragma once

#include "sim/survey.h"

/* Fills in the whole curve from the scheme's stationary law. False if that law is not known. */
bool survey_bias_exact(struct survey_map *map, const struct sampler *sampler);
/* A measured curve is filled in from the largest h down. Whether the run at `column`, the last so
 * far, shows that smaller steps will do no better. */
bool survey_bias_levels_off(const struct survey_map *map, int column);
/* For a measured curve. `limit` may be NaN. */
void survey_bias_fit(struct survey_map *map, const struct sampler *sampler, double limit);
