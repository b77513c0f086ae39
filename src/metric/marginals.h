/* A law's density along each axis. */
#pragma once

#include "metric/law.h"
#include "metric/outline.h"

/* Over a little more than the outline's window. They are zero if the law has a problem. */
void marginals_fill(struct outline *outline, const struct law *law);
