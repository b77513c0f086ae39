/* What the two halves of the public interface share. Their calls run WITH_DECIMAL_POINT, whatever
 * locale the program around them has chosen. */
#pragma once

#include "base/machine.h"
#include "base/number.h"
#include "config/preset.h"

struct ds_config {
    char *name;
    struct node *document;
    struct node *overrides; /* as for preset_override */
    struct preset *preset;
    int threads;
    enum isa isa;
};
