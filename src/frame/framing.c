#include "frame/framing.h"

#include "frame/raster.h"

static double width_of(struct window window)
{
    return window.right - window.left;
}

static double height_of(struct window window)
{
    return window.top - window.bottom;
}

static struct window window_around(struct point center, double width, double height)
{
    return (struct window){center.x - width / 2, center.x + width / 2, center.y - height / 2,
                           center.y + height / 2};
}

static struct point center_of(struct window window)
{
    return (struct point){(window.left + window.right) / 2, (window.bottom + window.top) / 2};
}

struct window window_union(struct window a, struct window b)
{
    return (struct window){fmin(a.left, b.left), fmax(a.right, b.right), fmin(a.bottom, b.bottom),
                           fmax(a.top, b.top)};
}

struct window window_of_points(const struct point *points, size_t count)
{
    struct window window = WINDOW_NOTHING;
    for (const struct point *at = points; count--; at++)
        window = window_union(window, (struct window){at->x, at->x, at->y, at->y});
    return window;
}

struct window window_scaled(struct window window, double factor)
{
    return window_around(center_of(window), factor * width_of(window), factor * height_of(window));
}

bool window_holds(struct window window, struct point point)
{
    return point.x >= window.left && point.x <= window.right && point.y >= window.bottom &&
           point.y <= window.top;
}

double window_aspect(struct window window)
{
    return width_of(window) / height_of(window);
}

struct window window_fitted(struct window window, double aspect)
{
    double width = fmax(width_of(window), aspect * height_of(window));
    return window_around(center_of(window), width, width / aspect);
}

struct window window_cropped(struct window window, double aspect)
{
    double width = fmin(width_of(window), aspect * height_of(window));
    return window_around(center_of(window), width, width / aspect);
}

static bool window_contains(struct window outer, struct window inner)
{
    return window_holds(outer, (struct point){inner.left, inner.bottom}) &&
           window_holds(outer, (struct point){inner.right, inner.top});
}

bool framing_stretches(const struct display *display)
{
    return display->zoom == ZOOM_AXES || display->coordinates[1] < 0;
}

/* By how much the picture of `inner` shrinks when `outer` is framed instead. */
static double shrinkage(struct window outer, struct window inner, const struct display *display)
{
    if (display->coordinates[1] < 0)
        return width_of(outer) / width_of(inner);
    if (display->zoom == ZOOM_AXES)
        return fmax(width_of(outer) / width_of(inner), height_of(outer) / height_of(inner));
    return fmax(width_of(outer), height_of(outer)) / fmax(width_of(inner), height_of(inner));
}

/* Takes `extra` in as well, unless that leaves the target too small to see. */
static struct window offer(struct window subject, struct window extra, double most,
                           const struct display *display)
{
    struct window both = window_union(subject, extra);
    return shrinkage(both, subject, display) <= most ? both : subject;
}

static struct window window_of_start(const struct settings *settings)
{
    const struct start *start = &settings->start;
    double centers[2], spans[2];
    for (int axis = 0; axis < 2; axis++) {
        int at = settings->display.coordinates[axis], dim = settings->sampler.target->dim;
        at = at < 0 ? 0 : at;
        centers[axis] = start->mean[at];
        spans[axis] =
            3 * (start->kind == START_GAUSSIAN ? sqrt(start->cov[at * dim + at]) : start->sd);
    }
    return window_around((struct point){centers[0], centers[1]}, spans[0], spans[1]);
}

static struct window window_of_targets(const struct frame *frame, const struct display *display)
{
    struct window subject = WINDOW_NOTHING;
    for (int i = 0; i < frame->lane_count; i++)
        subject = window_union(subject, frame->lanes[i].pursued->window);
    const struct lane_frame *first = &frame->lanes[0];
    const struct polyline *boundary = &first->hard->boundary;
    if (boundary->count) {
        struct window set = window_of_points(boundary->points, boundary->count);
        subject = offer(subject, window_scaled(set, 1.08), 4, display);
    }
    if (display->zoom != ZOOM_AXES && first->settings->start.kind != START_SMOOTHED)
        subject = offer(subject, window_scaled(window_of_start(first->settings), 1.05), 2, display);
    return subject;
}

/* How much too large the frame may become. A target that is being annealed shrinks, and the class
 * should see it do so; it is framed afresh at the end, unless somebody has zoomed in already. */
static double slack_of(const struct frame *frame, const struct display *display)
{
    double slack = 1.7;
    for (int i = 0; display->zoom != ZOOM_ALL && i < frame->lane_count; i++) {
        const struct lane_frame *lane = &frame->lanes[i];
        if (!lane->settings->sampler.scheme->annealed)
            continue;
        if (lane->report.kappa > 0 || display->magnify != 1)
            return 6;
        slack = 1.3;
    }
    return slack;
}

static void follow(struct framing *framing, struct machine machine, const struct sim *sim,
                   const struct frame *frame)
{
    const struct display *display = &sim->lanes[0].settings->display;
    bool all = display->zoom == ZOOM_ALL, moving = false;
    struct window wanted = window_of_targets(frame, display);
    for (int i = 0; all && i < sim->lane_count; i++) {
        if (!sim->lanes[i].diverged_at) {
            wanted = window_union(wanted, raster_reach(machine, &sim->lanes[i]));
            moving = true;
        }
    }
    if (display->coordinates[1] < 0)
        wanted.bottom = 0, wanted.top = 1;

    if (framing->chosen && framing->zoom == display->zoom &&
        framing->coordinates[0] == display->coordinates[0] &&
        framing->coordinates[1] == display->coordinates[1]) {
        bool fits = window_contains(framing->subject, window_scaled(wanted, all ? 1 : 0.75));
        double loosest = slack_of(frame, display);
        if ((all && !moving) || (fits && shrinkage(framing->subject, wanted, display) < loosest))
            return;
    }
    *framing = (struct framing){true,
                                display->zoom,
                                {display->coordinates[0], display->coordinates[1]},
                                all ? window_scaled(wanted, 1.2) : wanted};
}

struct window framing_choose(struct framing *framing, struct machine machine, const struct sim *sim,
                             const struct frame *frame, struct frame_request request)
{
    follow(framing, machine, sim, frame);
    const struct display *display = &sim->lanes[0].settings->display;
    struct window window = framing->subject;
    if (!framing_stretches(display))
        window = window_fitted(window, request.columns / (request.rows * request.bin_aspect));

    struct point center = center_of(window);
    center.x += display->pan.x;
    center.y += display->pan.y;
    /* However far it is magnified or panned, its edges stay apart in double precision. */
    double finest =
        1e-11 * fmax(fabs(center.x) / width_of(window), fabs(center.y) / height_of(window));
    double scale = fmax(1 / display->magnify, finest);
    window = window_around(center, scale * width_of(window), scale * height_of(window));
    if (display->coordinates[1] < 0)
        window.bottom = 0, window.top = 1;
    return window;
}
