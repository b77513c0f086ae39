/* What can be known to go wrong before a run starts, at any point of its timeline. */
#pragma once

#include "cli/command.h"

bool precheck_memory(const struct preset *preset, ds_error *error);
/* Refuses an output file that is also an input, or another output. */
bool precheck_outputs(const struct arguments *arguments, const struct preset *preset,
                      ds_error *error);
