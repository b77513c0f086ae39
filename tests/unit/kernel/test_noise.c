/* The generator against theory. Margins are five standard errors, and seeds are fixed. */
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "kernel/block.h"
#include "kernel/noise.h"
#include "support/check.h"

struct block {
    const struct noise *noise;
    uint32_t streams[STREAM_ROWS * BLOCK];
    double z[2 * BLOCK];
};

static struct block seeded(uint64_t seed, uint64_t first_particle)
{
    struct block block = {.noise = KERNEL_PICK(isa_best(), noise)};
    block.noise->seed(block.streams, seed, first_particle);
    return block;
}

static void draw(struct block *block)
{
    block->noise->normals(block->streams, 1, block->z);
}

static void assert_uniform(const double *counts, int bins)
{
    double total = 0, chi_square = 0;
    for (int i = 0; i < bins; i++)
        total += counts[i];
    for (int i = 0; i < bins; i++)
        chi_square += pow(counts[i] - total / bins, 2) / (total / bins);
    assert_between(gsl_cdf_chisq_Q(chi_square, bins - 1), 1e-5, 1 - 1e-5);
}

static void normals_have_the_right_moments_and_tails(void **state)
{
    (void)state;
    enum { DRAWS = 100000 };
    const double n = 2.0 * BLOCK * DRAWS;
    double sums[7] = {0}, beyond[2][7] = {{0}};
    struct block block = seeded(1, 0);
    for (int k = 0; k < DRAWS; k++) {
        draw(&block);
        for (int i = 0; i < 2 * BLOCK; i++) {
            double z = block.z[i], square = z * z;
            sums[1] += z;
            sums[2] += square;
            sums[3] += square * z;
            sums[4] += square * square;
            sums[6] += square * square * square;
            for (int sd = 2; square > sd * sd; sd++)
                beyond[z > 0][sd]++;
        }
    }
    assert_near(sums[1] / n, 0, 5 * sqrt(1 / n));
    assert_near(sums[2] / n, 1, 5 * sqrt(2 / n));
    assert_near(sums[3] / n, 0, 5 * sqrt(15 / n));
    assert_near(sums[4] / n, 3, 5 * sqrt(96 / n));
    assert_near(sums[6] / n, 15, 5 * sqrt(10170 / n));
    for (int sd = 2; sd <= 5; sd++) {
        double expected = n * gsl_cdf_ugaussian_Q(sd);
        assert_near(beyond[0][sd], expected, 5 * sqrt(expected));
        assert_near(beyond[1][sd], expected, 5 * sqrt(expected));
    }
    assert_true(beyond[0][5] + beyond[1][5] > 0);
}

/* Two normals are independent exactly when their quantiles fill the unit square evenly. */
enum { SIDE = 12 };

static void tally(double *counts, const double *a, const double *b, int pairs)
{
    for (int i = 0; i < pairs; i++)
        counts[(int)(SIDE * gsl_cdf_ugaussian_P(a[i])) * SIDE +
               (int)(SIDE * gsl_cdf_ugaussian_P(b[i]))]++;
}

static void normals_are_independent_in_every_direction(void **state)
{
    (void)state;
    enum { COORDINATES, NEIGHBOURS, STEPS, SEEDS, BLOCKS, KINDS };
    double counts[KINDS][SIDE * SIDE] = {{0}};
    /* Each block is fresh, because the first draws are where poor seeding shows. */
    for (uint64_t k = 0; k < 2000; k++) {
        struct block block = seeded(2 * k, 0), next_seed = seeded(2 * k + 1, 0);
        struct block next_block = seeded(2 * k, BLOCK);
        draw(&block);
        draw(&next_seed);
        draw(&next_block);
        struct block later = block;
        draw(&later);
        tally(counts[COORDINATES], block.z, block.z + BLOCK, BLOCK);
        for (int i = 0; i < BLOCK; i += 2)
            tally(counts[NEIGHBOURS], block.z + i, block.z + i + 1, 1);
        tally(counts[STEPS], block.z, later.z, BLOCK);
        tally(counts[SEEDS], block.z, next_seed.z, BLOCK);
        tally(counts[BLOCKS], block.z, next_block.z, BLOCK);
    }
    for (int kind = 0; kind < KINDS; kind++)
        assert_uniform(counts[kind], SIDE * SIDE);
}

static void no_two_particles_are_correlated_over_time(void **state)
{
    (void)state;
    enum { DRAWS = 2000 };
    static double products[BLOCK][BLOCK];
    struct block block = seeded(0, 0);
    for (int k = 0; k < DRAWS; k++) {
        draw(&block);
        for (int i = 0; i < BLOCK; i++)
            for (int j = 0; j < i; j++)
                products[i][j] += block.z[i] * block.z[j];
    }
    for (int i = 0; i < BLOCK; i++)
        for (int j = 0; j < i; j++)
            assert_near(products[i][j] / DRAWS, 0, 5 / sqrt(DRAWS));
}

static uint32_t rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

/* xoshiro128++ in its published, sequential form. */
static uint32_t next_word(uint32_t s[4])
{
    uint32_t result = rotate(s[0] + s[3], 7) + s[0], shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 11);
    return result;
}

static void normals_are_box_muller_on_xoshiro(void **state)
{
    (void)state;
    struct block block = seeded(3, 0);
    for (int k = 0; k < 500; k++) {
        struct block before = block;
        draw(&block);
        for (int i = 0; i < BLOCK; i++) {
            uint32_t s[4];
            for (int row = 0; row < 4; row++)
                s[row] = before.streams[row * BLOCK + i];
            uint32_t first = next_word(s), second = next_word(s);
            double u = (float)(first >> 1 | 1) / 0x1p31, angle = (int32_t)second / 0x1p32 * M_PI;
            double radius = (first & 1 ? -1 : 1) * sqrt(-2 * log(u));
            assert_near(block.z[i], radius * cos(angle), 5e-7 * fabs(radius));
            assert_near(block.z[BLOCK + i], radius * sin(angle), 5e-7 * fabs(radius));
        }
    }
}

static void uniforms_and_indices_are_even(void **state)
{
    (void)state;
    enum { BINS = 37 };
    double uniforms[BINS] = {0}, logs[BINS] = {0}, indices[BINS] = {0};
    uint32_t row[BLOCK];
    struct block block = seeded(4, 0);
    for (int k = 0; k < 3000; k++) {
        block.noise->uniforms(block.streams, block.z);
        block.noise->log_uniforms(block.streams, block.z + BLOCK);
        block.noise->indices(block.streams, BINS, row);
        for (int i = 0; i < BLOCK; i++) {
            assert_true(block.z[i] > 0 && block.z[i] < 1 && row[i] < BINS);
            uniforms[(int)(block.z[i] * BINS)]++;
            logs[(int)(exp(block.z[BLOCK + i]) * BINS) % BINS]++;
            indices[row[i]]++;
        }
    }
    assert_uniform(uniforms, BINS);
    assert_uniform(logs, BINS);
    assert_uniform(indices, BINS);
}

static void shuffles_are_permutations(void **state)
{
    (void)state;
    static const uint32_t counts[] = {1, 2, 7, 20, 64};
    struct block block = seeded(5, 0);
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
        uint64_t seen[BLOCK] = {0};
        uint32_t row[BLOCK];
        block.noise->reshuffle(block.streams);
        for (uint32_t position = 0; position < counts[c]; position++) {
            block.noise->shuffled(block.streams, counts[c], position, 1, row);
            for (int i = 0; i < BLOCK; i++)
                seen[i] |= UINT64_C(1) << row[i];
        }
        for (int i = 0; i < BLOCK; i++)
            assert_int_equal(seen[i], UINT64_MAX >> (64 - counts[c]));
    }
}

static void neighbours_in_a_shuffle_are_any_pair_alike(void **state)
{
    (void)state;
    enum { ROWS = 20 };
    double pairs[ROWS * (ROWS - 1)] = {0};
    struct block block = seeded(6, 0);
    for (int k = 0; k < 100; k++) {
        uint32_t first[2 * BLOCK], *second = first + BLOCK;
        block.noise->reshuffle(block.streams);
        block.noise->shuffled(block.streams, ROWS, 0, 2, first);
        for (int i = 0; i < BLOCK; i++)
            pairs[first[i] * (ROWS - 1) + second[i] - (second[i] > first[i])]++;
    }
    assert_uniform(pairs, ROWS * (ROWS - 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_have_the_right_moments_and_tails),
        cmocka_unit_test(normals_are_independent_in_every_direction),
        cmocka_unit_test(no_two_particles_are_correlated_over_time),
        cmocka_unit_test(normals_are_box_muller_on_xoshiro),
        cmocka_unit_test(uniforms_and_indices_are_even),
        cmocka_unit_test(shuffles_are_permutations),
        cmocka_unit_test(neighbours_in_a_shuffle_are_any_pair_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
