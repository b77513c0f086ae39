/* The kernels' elementary functions against libm's long double ones, on every instruction set. */
#include "support/check.h"

#include <float.h>
#include <math.h>

#include "base/alloc.h"
#include "base/hash.h"
#include "kernel/tape_eval.h"
#include "kernel/vmath.h"

enum { SAMPLES = 20000 };

static double uniform(uint64_t *state)
{
    return (double)(hash_mix(*state += HASH_GOLDEN) >> 11) * 0x1p-53;
}

/* Of either sign, and evenly spread in the logarithm. */
static double scattered(uint64_t *state, double smallest, double largest)
{
    double size = exp(log(smallest) + uniform(state) * (log(largest) - log(smallest)));
    return uniform(state) < 0.5 ? -size : size;
}

static void check_ulps(double got, long double exact, double ulps, double slack)
{
    double rounded = (double)exact;
    if (isnan(rounded))
        assert_true(isnan(got));
    else if (isinf(rounded))
        assert_true(got == rounded);
    else
        assert_between((double)fabsl(got - exact), 0,
                       ulps * (nextafter(fabs(rounded), INFINITY) - fabs(rounded)) + slack);
}

static double evaluate(enum tape_op op, double a, double b)
{
    double value = tape_fold_baseline(op, a, b, 0);
    for (enum isa isa = ISA_AVX2; isa <= isa_best(); isa++) {
        double wide = KERNEL_PICK(isa, tape_fold)(op, a, b, 0);
        if (!isnan(value) || !isnan(wide))
            assert_memory_equal(&wide, &value, sizeof value);
    }
    return value;
}

static const struct {
    enum tape_op op;
    long double (*exact)(long double);
    double ulps, smallest, largest;
} functions[] = {
    {TAPE_EXP, expl, 2, 1e-3, 800},     {TAPE_EXPM1, expm1l, 2, 1e-20, 800},
    {TAPE_LOG, logl, 2, 1e-323, 1e308}, {TAPE_LOG, logl, 2, 0.5, 2},
    {TAPE_TANH, tanhl, 3, 1e-10, 100},  {TAPE_SIN, sinl, 3, 1e-10, 1e9},
    {TAPE_COS, cosl, 3, 1e-10, 1e9},    {TAPE_SIN, sinl, 3, 1e9, 1e308},
    {TAPE_COS, cosl, 3, 1e9, 1e308},
};

static const double edges[] = {0,   5e-324, DBL_MIN, 1,   M_PI_4, M_PI_2, M_PI,    708,      708.6,
                               709, 709.7,  709.79,  745, 0x1p30, 1e22,   DBL_MAX, INFINITY, NAN};

static void check_function(size_t f, double x)
{
    /* Near the smallest normal number exp gives zero. */
    double slack = functions[f].op == TAPE_EXP ? 1.5 * DBL_MIN : 0;
    check_ulps(evaluate(functions[f].op, x, 0), functions[f].exact(x), functions[f].ulps, slack);
}

static void functions_match_libm(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        for (int i = 0; i < SAMPLES; i++)
            check_function(f, scattered(&random, functions[f].smallest, functions[f].largest));
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            check_function(f, edges[i]);
            check_function(f, -edges[i]);
        }
    }
}

static void sine_keeps_its_digits_near_multiples_of_pi(void **state)
{
    (void)state;
    for (long k = 1; k < 300000000; k += 1 + k / 100) {
        double x = (double)k * M_PI;
        check_ulps(evaluate(TAPE_SIN, x, 0), sinl(x), 3, 0);
        check_ulps(evaluate(TAPE_SIN, x * 0x1p20, 0), sinl(x * 0x1p20), 3, 1e-21);
    }
}

static void atan2_matches_libm_in_every_quadrant(void **state)
{
    (void)state;
    uint64_t random = 2;
    for (int i = 0; i < 2 * SAMPLES; i++) {
        double range = i % 2 ? 10 : 1e300;
        double y = scattered(&random, 1 / range, range), x = scattered(&random, 1 / range, range);
        check_ulps(evaluate(TAPE_ATAN2, y, x), atan2l(y, x), 3, 0);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(edges); i++)
        for (size_t j = 0; j < 2 * COUNT_OF(edges); j++) {
            double y = i % 2 ? -edges[i / 2] : edges[i / 2];
            double x = j % 2 ? -edges[j / 2] : edges[j / 2];
            check_ulps(evaluate(TAPE_ATAN2, y, x), atan2l(y, x == 0 ? 0 : x), 3, 0);
        }
}

static void log1p_and_phi1_keep_their_digits_near_zero(void **state)
{
    (void)state;
    uint64_t random = 3;
    for (int i = 0; i < SAMPLES; i++) {
        double x = scattered(&random, 1e-20, 600);
        check_ulps(vphi1(vall(x))[0], -expm1l(-x) / x, 3, 0);
        if (x > -1)
            check_ulps(vlog1p(vall(x))[0], log1pl(x), 2, 0);
    }
    assert_near(vphi1(vall(0))[0], 1, 0);
    assert_near(vphi1(vall(1e6))[0], 1e-6, 1e-21);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_match_libm),
        cmocka_unit_test(sine_keeps_its_digits_near_multiples_of_pi),
        cmocka_unit_test(atan2_matches_libm_in_every_quadrant),
        cmocka_unit_test(log1p_and_phi1_keep_their_digits_near_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
