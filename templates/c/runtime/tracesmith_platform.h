{{>c/common.c#runtime_banner}}
/** @file
 * What generated code needs from the machine: words that threads or interrupts share.
 */
#ifndef TRACESMITH_PLATFORM_H
#define TRACESMITH_PLATFORM_H

#include "tracesmith_bytes.h"

#ifndef TSM_BARE_METAL
#if defined(__linux__) && __STDC_HOSTED__
/** 1 leaves out threads, sockets, files and the heap. That is the default outside Linux. */
#define TSM_BARE_METAL 0
#else
#define TSM_BARE_METAL 1
#endif
#endif

#if TSM_BARE_METAL
#define TSM_PER_THREAD
#else
/** Gives each thread its own copy. With this model, a first use never allocates. */
#define TSM_PER_THREAD __thread __attribute__((tls_model("initial-exec")))
#endif

/** Tells the compiler which way a branch mostly goes. */
#define TSM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

{{>c/common.c#open_extern}}

#if TSM_BARE_METAL && defined(TSM_OWN_GUARD)

uint32_t tsm_guard(void);
void tsm_unguard(uint32_t guard);

#elif TSM_BARE_METAL && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

static inline uint32_t tsm_guard(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask) : : "memory");
    return mask;
}

static inline void tsm_unguard(uint32_t guard)
{
    __asm__ volatile("msr primask, %0" : : "r"(guard) : "memory");
}

#else

/**
 * Keeps other writers out on bare metal, where all share one block. Guards nest.
 *
 * On a Cortex-M it masks interrupts. For other cores that record from interrupts or from several
 * tasks, compile with TSM_OWN_GUARD and define this pair. On Linux there is nothing to do.
 */
static inline uint32_t tsm_guard(void)
{
    return 0;
}

/** Ends what tsm_guard() began. */
static inline void tsm_unguard(uint32_t guard)
{
    (void)guard;
}

#endif

/** Reads a shared word, and sees all that was written before it. */
static inline uint32_t tsm_shared_get(const uint32_t *word)
{
#if TSM_BARE_METAL
    const uint32_t value = *(const volatile uint32_t *)word;
    __asm__ volatile("" : : : "memory");
    return value;
#else
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
#endif
}

/** Writes a shared word, after all that was written before it. */
static inline void tsm_shared_set(uint32_t *word, uint32_t value)
{
#if TSM_BARE_METAL
    __asm__ volatile("" : : : "memory");
    *(volatile uint32_t *)word = value;
#else
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
#endif
}

/** Writes a shared word if it still holds what is expected, and says whether it did. */
static inline bool tsm_shared_replace(uint32_t *word, uint32_t expected, uint32_t value)
{
#if TSM_BARE_METAL
    const uint32_t guard = tsm_guard();
    const bool is_expected = *word == expected;
    if (is_expected)
        *word = value;
    tsm_unguard(guard);
    return is_expected;
#else
    return __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_RELAXED);
#endif
}

/** Adds less than 2^31 to a shared count that began at 0, and returns what it was. Nothing else may
 * read the count, since its form depends on the machine. */
static inline uint64_t tsm_shared_add(uint64_t *count, uint64_t amount)
{
#if TSM_BARE_METAL && __GCC_ATOMIC_LLONG_LOCK_FREE < 2
    const uint32_t guard = tsm_guard();
    const uint64_t before = *count;
    *count = before + amount;
    tsm_unguard(guard);
    return before;
#elif defined(__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8)
    return __atomic_fetch_add(count, amount, __ATOMIC_RELAXED);
#else
    /* Here a 64-bit atomic would need libatomic, and its locks. So one word holds the low bits, and
     * another follows behind in steps of 2^28, near enough to tell how often the first has wrapped. */
    uint32_t *const words = (uint32_t *)(void *)count;
    const uint32_t steps = tsm_shared_get(&words[1]);
    const uint64_t base = (uint64_t)steps << 28;
    const uint32_t low = __atomic_fetch_add(&words[0], (uint32_t)amount, __ATOMIC_RELAXED);
    const uint64_t before = base + (uint32_t)(low - (uint32_t)base);
    if ((before + amount) >> 28 != steps)
        tsm_shared_replace(&words[1], steps, (uint32_t)((before + amount) >> 28));
    return before;
#endif
}

/** A count that any thread may add to, and that one thread may set back to 0. */
typedef struct tsm_tally {
    uint64_t count __attribute__((aligned(8))); /**< Use tsm_tally_add(). */
    uint64_t origin;                            /**< The count when it was last set back. */
} tsm_tally;

/** Adds to a tally. */
static inline void tsm_tally_add(tsm_tally *tally, uint64_t amount)
{
    tsm_shared_add(&tally->count, amount);
}

/** What has been added since the last tsm_tally_clear(). */
static inline uint64_t tsm_tally_get(tsm_tally *tally)
{
    return tsm_shared_add(&tally->count, 0) - tally->origin;
}

/** Sets a tally back to 0. Others may add to it meanwhile, but not read it. */
static inline void tsm_tally_clear(tsm_tally *tally)
{
    tally->origin += tsm_tally_get(tally);
}

{{>c/common.c#close_extern}}

#endif
