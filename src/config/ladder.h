/* Round numbers in nearly equal ratios, ten to a decade: 1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8.
 */
#pragma once

/* Rung 0 is 1, rung 10 is 10 and rung -1 is 0.8. */
double ladder_value(int rung);
/* For a positive, finite value. */
int ladder_nearest(double value);
