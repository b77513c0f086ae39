#include "tui/link.h"

#include <math.h>
#include <string.h>

static const double QUEUE_SECONDS = 0.08; /* the wait that a key's answer may find ahead of it */
static const double FIRST_PATIENCE = 0.4, LATER_PATIENCE = 5;
static const double JITTER_SECONDS = 0.002;
static const double BLOCKED_SECONDS = 0.05;
static const double STRAIN_SECONDS = 0.7;
static const double FIRST_WINDOW = 24e3, LEAST_WINDOW = 1e3, MOST_WINDOW = 4e6;
static const double WORTH_ASKING = 256; /* bytes */

struct link link_start(bool takes_requests)
{
    /* Owing a request from the start measures the latency before there is any queue. */
    return (struct link){.window = FIRST_WINDOW,
                         .latency = INFINITY,
                         .patience = takes_requests ? FIRST_PATIENCE : 0,
                         .unasked = WORTH_ASKING};
}

static double in_flight(const struct link *link)
{
    double bytes = 0;
    for (int i = 0; i < link->request_count; i++)
        bytes += link->requests[i].bytes;
    return bytes;
}

static bool silent(const struct link *link, double now)
{
    return link->request_count > 0 && now >= link->requests[0].sent + link->patience;
}

double link_room(const struct link *link, double now)
{
    if (silent(link, now))
        return now >= link->busy_until ? INFINITY : 0;
    double room = link->window - in_flight(link);
    return link->request_count < LINK_MAX_REQUESTS && room >= link->window / 4 ? room : 0;
}

double link_retry_time(const struct link *link, double now)
{
    if (link_room(link, now) > 0)
        return now;
    return silent(link, now) ? link->busy_until : link->requests[0].sent + link->patience;
}

bool link_wrote(struct link *link, double bytes, double began, double now)
{
    if (silent(link, now)) {
        /* All there is to go by is a write that blocks: leave as long again for the keys. */
        if (now - began > BLOCKED_SECONDS) {
            link->busy_until = now + fmin(now - began, 1);
            link->window = fmax(LEAST_WINDOW, bytes * QUEUE_SECONDS / (now - began));
        } else {
            link->window = fmin(MOST_WINDOW, link->window + bytes / 8);
        }
        return false;
    }
    link->unasked += bytes;
    if (link->unasked < WORTH_ASKING || link->request_count == LINK_MAX_REQUESTS)
        return false;
    double ahead = in_flight(link);
    link->requests[link->request_count].sent = began;
    link->requests[link->request_count].bytes = link->unasked;
    link->requests[link->request_count++].in_flight = ahead + link->unasked;
    link->unasked = 0;
    return true;
}

void link_forget(struct link *link)
{
    link->request_count = 0;
}

void link_answered(struct link *link, double now)
{
    if (link->request_count == 0)
        return;
    double trip = fmax(now - link->requests[0].sent, 1e-4), bytes = link->requests[0].in_flight;
    double own_bytes = link->requests[0].bytes;
    memmove(link->requests, link->requests + 1,
            (size_t)--link->request_count * sizeof link->requests[0]);
    link->answers = true;
    link->patience = LATER_PATIENCE;
    link->latency = fmin(link->latency, trip);

    /* The window that would have made this trip take just the time allowed. A quick trip shows
     * only that the link can do at least that, and a late one may be a hiccup. */
    double allowed = link->latency + QUEUE_SECONDS, fitting = bytes * allowed / trip;
    double least_rate = own_bytes / (trip - link->latency + JITTER_SECONDS);
    if (trip <= allowed)
        link->window =
            fmax(link->window, fmin(fmax(fitting, least_rate * QUEUE_SECONDS), 2 * link->window));
    else
        link->window = fmin(link->window, fmax(fitting, link->window / 2));
    /* A window far beyond what is used would only be a long queue once the link slows down. */
    double useful = fmax(FIRST_WINDOW, 4 * fmax(bytes, link->frame_bytes));
    link->window = fmax(LEAST_WINDOW, fmin(link->window, useful));
}

void link_judge(struct link *link, double frame_bytes, double now)
{
    if (!link->frugal)
        link->frame_bytes = fmax(frame_bytes, 0.8 * link->frame_bytes);
    bool wrong = link->frugal ? link->window > 3 * link->frame_bytes
                              : link->frame_bytes > 1.5 * link->window;
    if (!wrong) {
        link->strain_since = 0;
    } else if (link->strain_since == 0) {
        link->strain_since = now;
    } else if (now - link->strain_since > STRAIN_SECONDS) {
        link->frugal = !link->frugal;
        link->strain_since = 0;
    }
}
