/* The help overlay: the keys as they are bound, the update rule, and what its symbols mean. */
#include "base/alloc.h"
#include "base/text.h"
#include "tui/app.h"

/* A term that needs no Greek has no ASCII form. */
struct term {
    const char *unicode, *ascii, *meaning;
};

static const struct term mouse[] = {
    {"click", NULL, "drop the whole cloud there; on the map, set both parameters"},
    {"wheel", NULL, "zoom about the pointer"},
};

static const struct term symbols[] = {
    {"x, v", NULL, "a particle's position and, in a kinetic scheme, its velocity (unit mass)"},
    {"U", NULL, "the potential: the target's density is proportional to exp(-U)"},
    {"∇U", "grad U", "its gradient, with the penalty's if there is a constraint"},
    {"h", NULL, "the step size; it multiplies the gradient, and overdamped noise is sqrt(2h)"},
    {"ξ", "xi", "fresh standard normal noise, independent for each particle"},
    {"γ", "gamma", "friction: dx = v dt, dv = -grad U dt - gamma v dt + sqrt(2 gamma) dW"},
    {"λ", "lambda", "the wall's width: the penalty is squared distance / (2 lambda^2)"},
    {"L", NULL, "the largest curvature of U, the penalty's included; it sets the step limit"},
    {"B A O U", NULL, "kick, free flight, velocity refresh, and A with O solved exactly"},
    {"W2", NULL, "the 2-Wasserstein distance from the whole cloud to the target"},
    {"floor", NULL, "what as many perfect samples would score"},
};

static const struct term conventions[] = {
    {"h = ε/2", "h = eps/2", "where a step is x - (eps/2) grad U + sqrt(eps) xi"},
    {"h = δ²/2", "h = d^2/2", "where MALA is written as one leapfrog step of that length"},
    {"λ² = μ", "lambda^2 = mu", "where the Moreau envelope is squared distance / (2 mu)"},
};

static void add_terms(struct app *app, const char *heading, const struct term terms[], size_t count)
{
    bool ascii = app_glyphs(app) == GLYPHS_ASCII;
    sheet_add(&app->sheet, alloc_string(heading), NULL);
    for (size_t i = 0; i < count; i++)
        sheet_add(&app->sheet,
                  alloc_string(ascii && terms[i].ascii ? terms[i].ascii : terms[i].unicode),
                  alloc_string(terms[i].meaning));
}

static void add_rule(struct app *app, const struct scheme *scheme)
{
    sheet_add(&app->sheet, text_format("One step of %s", scheme->label), NULL);
    sheet_add(&app->sheet, NULL, alloc_string(scheme->summary));
    for (int i = 0; i < RULE_MAX_LINES && scheme->rule[i].ascii; i++) {
        const struct rule_line *line = &scheme->rule[i];
        sheet_add(&app->sheet, alloc_string(""),
                  alloc_string(app_glyphs(app) == GLYPHS_ASCII ? line->ascii : line->unicode));
    }
}

void help_fill(struct app *app)
{
    struct sheet *sheet = &app->sheet;
    sheet->overlay.title = "Help: keys, then the update rule and its symbols";
    for (int verb = 0; verb < VERB_COUNT; verb++) {
        char keys[KEY_LIST];
        if (verbs[verb].heading)
            sheet_add(sheet, alloc_string(verbs[verb].heading), NULL);
        if (*keymap_list(keys, &app->preferences.keymap, verb, KEYS_PER_VERB))
            sheet_add(sheet, alloc_string(keys), alloc_string(verbs[verb].help));
    }
    add_terms(app, "Mouse", mouse, COUNT_OF(mouse));
    if (app->frame)
        add_rule(app, app_settings(app)->sampler.scheme);
    add_terms(app, "Symbols", symbols, COUNT_OF(symbols));
    add_terms(app, "From other conventions", conventions, COUNT_OF(conventions));
}
