/* Behaves as Arm NN's mock backend does, and tells each call on standard error. */
#include "mock_schema.h"

#include <stdio.h>

static uint32_t period;

void mock_fake_register(uint16_t first_uid)
{
    fprintf(stderr, "register %u\n", first_uid);
}

const char *mock_fake_activate(uint32_t period_us, const uint16_t *ids, size_t id_count)
{
    fprintf(stderr, "activate %u:", period_us);
    for (size_t i = 0; i < id_count; i++)
        fprintf(stderr, " %u", ids[i]);
    fputc('\n', stderr);
    if (period_us == 15939)
        return "this period is refused";
    period = period_us;
    return NULL;
}

void mock_fake_report(tsm_report *report)
{
    /* With this period it plays hardware that has buffered far more than the outbox holds. */
    for (int i = 0; i < (period == 7777777 ? 3000 : 1); i++)
        mock_fake_sample_selected(report, period);
}

bool mock_fake_enable(bool is_on)
{
    fprintf(stderr, "enable %d\n", is_on);
    const armnn_message message = {.tag = ARMNN_MESSAGE_ENTITY, .as.entity.guid = 4256};
    return !is_on || armnn_send(&message);
}

void mock_fake_enable_timeline(bool is_on)
{
    fprintf(stderr, "timeline %d\n", is_on);
}

uint32_t mock_fake_read_one(void)
{
    return MOCK_FAKE_COUNTER_ONE + 1;
}

uint32_t mock_fake_read_two(void)
{
    return MOCK_FAKE_COUNTER_TWO + 1;
}

uint32_t mock_fake_read_many(unsigned core)
{
    return MOCK_FAKE_COUNTER_MANY + core + 1;
}
