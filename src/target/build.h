/* What the kinds of target share while they are being made. */
#pragma once

#include "target/target.h"

/* With zeroed arrays for that many components. */
struct target *target_blank(enum target_kind kind, int dim, int components, bool diagonal);
/* Given weights, means and covs, works out the rest. Releases the target if it fails. */
struct target *target_finish(struct target *target, ds_error *error);
