{{>c/common.c#banner}}
/** @file
 * Follows the server's selection, samples the counters, and takes samples that backends push.
 */
#include "armnn_sampler.h"

#define TSM_LEAST_PERIOD_US 10000u
#define TSM_CAPTURE_BYTES (ARMNN_HEADER_SIZE + ARMNN_PERIODIC_COUNTER_CAPTURE_SIZE)

static struct {
    tsm_armnn_catalogue catalogue;
    bool has_registered;
    bool *is_wanted;    /* By uid. */
    uint16_t *uids;     /* Room for the echo. */
    uint32_t period_us; /* 0 while nothing is sampled. */
    uint64_t due_ns;
} tsm_sampler;

static TSM_PER_THREAD tsm_lane tsm_pushed;

/* What one source writes its samples to. */
typedef struct tsm_capture {
    tsm_report report;
    const tsm_armnn_source *source;
    armnn_periodic_counter_capture moment;
} tsm_capture;

void tsm_armnn_update(const tsm_counter_table *table, unsigned id, uint32_t value, bool is_absolute)
{
    const tsm_armnn_member *member = &tsm_armnn_members;
    while (member && member->schema->counters != table)
        member = member->next;
    if (!member)
        return;
    uint32_t *const word = &member->values[id];
    uint32_t old;
    do
        old = tsm_shared_get(word);
    while (!tsm_shared_replace(word, old, is_absolute ? value : old + value));
}

const char *tsm_armnn_lay_out(tsm_memory *memory, tsm_armnn_sizes *sizes)
{
    tsm_armnn_catalogue *const catalogue = &tsm_sampler.catalogue;
    const char *const problem = tsm_armnn_make_catalogue(catalogue, memory);
    if (problem)
        return problem;
    const size_t count = catalogue->uid_count;
    tsm_sampler.is_wanted = (bool *)tsm_memory_take(memory, count, sizeof(bool));
    tsm_sampler.uids = (uint16_t *)tsm_memory_take(memory, count, sizeof(uint16_t));
    for (size_t i = 0; i < catalogue->source_count; i++) {
        tsm_armnn_source *const source = &catalogue->sources[i];
        source->selected = (uint16_t *)tsm_memory_take(memory, source->table->id_count, sizeof(uint16_t));
    }

    uint64_t directory_bytes = ARMNN_HEADER_SIZE;
    if (!armnn_counter_directory_measure(&catalogue->directory, &directory_bytes))
        return "the counter directory cannot be encoded";
    const size_t value_bytes = count * ARMNN_COUNTER_VALUE_SIZE;
    const size_t packets = catalogue->source_count + value_bytes / (ARMNN_BATCH_SIZE / 2);
    sizes->directory_bytes = (size_t)directory_bytes;
    sizes->selection_bytes = ARMNN_HEADER_SIZE + sizeof(uint32_t) + count * sizeof(uint16_t);
    sizes->sample_bytes = packets * TSM_CAPTURE_BYTES + value_bytes;
    return NULL;
}

void tsm_armnn_register_backends(void)
{
    for (size_t i = 0; i < tsm_sampler.catalogue.source_count && !tsm_sampler.has_registered; i++) {
        const tsm_armnn_source *const source = &tsm_sampler.catalogue.sources[i];
        if (source->backend) {
            source->backend->register_counters(source->first_uid);
            armnn_add_backends_registered(1);
        }
    }
    tsm_sampler.has_registered = true;
}

void tsm_armnn_send_directory(void)
{
    armnn_counter_directory_encode(&{{client}}.outbox, &tsm_sampler.catalogue.directory);
}

void tsm_armnn_enable_backends(bool is_on)
{
    for (size_t i = 0; i < tsm_sampler.catalogue.source_count; i++) {
        const tsm_backend *const backend = tsm_sampler.catalogue.sources[i].backend;
        if (backend && !backend->enable(is_on))
            tsm_client_warn(&{{client}}, backend->name, is_on ? "cannot be enabled" : "cannot be disabled");
    }
}

/* A backend hears of a selection only if it is affected. Its refusal is logged and, as in Arm NN,
 * changes nothing else. */
static void tsm_activate(tsm_armnn_source *source, uint32_t period_us)
{
    size_t count = 0;
    bool has_changed = false;
    for (uint16_t id = 0; id < source->table->id_count && period_us > 0; id++) {
        if (tsm_sampler.is_wanted[source->first_uid + id]) {
            has_changed |= source->selected[count] != id;
            source->selected[count++] = id;
        }
    }
    has_changed |= count != source->selected_count || (count > 0 && period_us != tsm_sampler.period_us);
    source->selected_count = count;
    const char *const refusal =
        source->backend && has_changed ? source->backend->activate(period_us, source->selected, count) : NULL;
    if (refusal)
        tsm_client_warn(&{{client}}, source->backend->name, refusal);
}

static void tsm_set_period(uint32_t period_us)
{
    for (size_t i = 0; i < tsm_sampler.catalogue.source_count; i++)
        tsm_activate(&tsm_sampler.catalogue.sources[i], period_us);
    /* Sampling starts at once, and a shorter period does not wait out the longer one. */
    if (tsm_sampler.period_us == 0 || period_us < tsm_sampler.period_us)
        tsm_sampler.due_ns = 0;
    tsm_sampler.period_us = period_us;
}

void tsm_armnn_deselect(void)
{
    tsm_set_period(0);
}

void tsm_armnn_select(armnn_periodic_counter_selection *selection)
{
    const size_t uid_count = tsm_sampler.catalogue.uid_count;
    uint16_t uid;
    memset(tsm_sampler.is_wanted, !selection, uid_count);
    while (selection && armnn_periodic_counter_selection_uids_next(&selection->uids, &uid) == TSM_OK)
        if (uid < uid_count)
            tsm_sampler.is_wanted[uid] = true;

    armnn_periodic_counter_selection echo;
    memset(&echo, 0, sizeof echo);
    echo.has_period_us = true;
    echo.period_us = selection ? selection->period_us : {{client}}.options.period_us;
    if (selection && echo.period_us > 0 && echo.period_us < TSM_LEAST_PERIOD_US)
        echo.period_us = TSM_LEAST_PERIOD_US;
    echo.uids.items = tsm_sampler.uids;
    for (uid = 0; uid < uid_count; uid++)
        if (tsm_sampler.is_wanted[uid])
            tsm_sampler.uids[echo.uids.count++] = uid;
    armnn_periodic_counter_selection_encode(&{{client}}.outbox, &echo);
    tsm_set_period(echo.uids.count > 0 ? echo.period_us : 0);
}

/* Opens a packet with room for a sample. A backend that has buffered many can fill the outbox. */
static bool tsm_open_capture(const tsm_capture *capture)
{
    tsm_writer *const out = &{{client}}.outbox;
    armnn_end_packet(out);
    if (tsm_room(out) < TSM_CAPTURE_BYTES + ARMNN_COUNTER_VALUE_SIZE && !tsm_client_write(&{{client}}))
        return false;
    return armnn_periodic_counter_capture_begin(out, &capture->moment) == TSM_OK;
}

static void tsm_begin_moment(tsm_report *report, uint64_t timestamp_ns)
{
    tsm_capture *const capture = (tsm_capture *)report;
    capture->moment.timestamp = timestamp_ns;
    tsm_open_capture(capture);
}

static bool tsm_encode_sample(tsm_writer *out, const tsm_armnn_source *source, uint16_t id, uint32_t value)
{
    const armnn_counter_value sample = {(uint16_t)(source->first_uid + id), value};
    /* An id past the backend's own would pass for another backend's counter. */
    return id < source->table->id_count && armnn_counter_value_encode(out, &sample) == TSM_OK;
}

static void tsm_add_sample(tsm_report *report, uint16_t id, uint32_t value)
{
    const tsm_capture *const capture = (const tsm_capture *)report;
    tsm_writer *const out = &{{client}}.outbox;
    const bool has_room = out->packet && tsm_room(out) >= ARMNN_COUNTER_VALUE_SIZE;
    if (!(has_room || tsm_open_capture(capture)) || !tsm_encode_sample(out, capture->source, id, value))
        tsm_tally_add(&{{client}}.dropped, 1);
}

static const tsm_armnn_source *tsm_source_of(const tsm_backend *backend)
{
    for (size_t i = 0; backend && i < tsm_sampler.catalogue.source_count; i++)
        if (tsm_sampler.catalogue.sources[i].backend == backend)
            return &tsm_sampler.catalogue.sources[i];
    return NULL;
}

/* Pushes as many samples as a block is sure to hold. Returns how many of them are queued. */
static size_t tsm_push_packet(const tsm_armnn_source *source, uint64_t timestamp_ns,
                              const armnn_sample *samples, size_t count)
{
    const uint32_t guard = tsm_guard();
    size_t queued = 0;
    if (tsm_lane_room(&tsm_pushed) >= TSM_CAPTURE_BYTES + count * ARMNN_COUNTER_VALUE_SIZE ||
        tsm_client_refill(&{{client}}, &tsm_pushed, TSM_PACKETS)) {
        tsm_writer out = armnn_make_writer(tsm_pushed.at, tsm_lane_room(&tsm_pushed));
        armnn_periodic_counter_capture moment;
        memset(&moment, 0, sizeof moment);
        moment.timestamp = timestamp_ns;
        armnn_periodic_counter_capture_begin(&out, &moment);
        for (size_t i = 0; i < count; i++)
            queued += tsm_encode_sample(&out, source, samples[i].id, samples[i].value);
        armnn_end_packet(&out);
        tsm_lane_commit(&tsm_pushed, out.at);
    }
    tsm_unguard(guard);
    return queued;
}

bool armnn_push_samples(const tsm_backend *backend, uint64_t timestamp_ns, const armnn_sample *samples,
                        size_t count)
{
    if (!tsm_shared_get(&{{client}}.is_ready))
        return false;
    const tsm_armnn_source *const source = tsm_source_of(backend);
    const size_t most = ({{client}}.pool.block_bytes - TSM_CAPTURE_BYTES) / ARMNN_COUNTER_VALUE_SIZE;
    size_t queued = 0;
    for (size_t at = 0; source && at < count; at += most)
        queued += tsm_push_packet(source, timestamp_ns, samples + at, count - at < most ? count - at : most);
    if (queued < count)
        tsm_tally_add(&{{client}}.dropped, count - queued);
    return queued == count;
}

/* Reports counters that the program updates by itself. */
static void tsm_report_values(tsm_report *report, const tsm_armnn_source *source)
{
    const tsm_counter *counter = source->table->items;
    report->begin(report, report->now_ns);
    for (size_t i = 0; i < report->id_count; i++) {
        const uint16_t id = report->ids[i];
        while (id >= counter->id + counter->cores)
            counter++;
        uint32_t value;
        do
            value = tsm_shared_get(&source->values[id]);
        while (!counter->is_absolute && !tsm_shared_replace(&source->values[id], value, 0));
        report->add(report, id, value);
    }
}

static void tsm_sample_source(const tsm_armnn_source *source, uint64_t now_ns)
{
    const tsm_report report = {now_ns, source->selected, source->selected_count, tsm_begin_moment, tsm_add_sample};
    tsm_capture capture;
    memset(&capture, 0, sizeof capture);
    capture.report = report;
    capture.source = source;
    capture.moment.timestamp = now_ns;
    if (source->backend)
        source->backend->report(&capture.report);
    else
        tsm_report_values(&capture.report, source);
    armnn_end_packet(&{{client}}.outbox);
}

uint64_t tsm_armnn_sample(uint64_t now_ns, bool is_last)
{
    if (tsm_sampler.period_us == 0)
        return UINT64_MAX;
    if (now_ns < tsm_sampler.due_ns && !is_last)
        return tsm_sampler.due_ns;
    for (size_t i = 0; i < tsm_sampler.catalogue.source_count; i++)
        if (tsm_sampler.catalogue.sources[i].selected_count > 0)
            tsm_sample_source(&tsm_sampler.catalogue.sources[i], now_ns);
    /* Ticks keep their beat, unless that would bring the next one close behind a late one. */
    const uint64_t period_ns = tsm_sampler.period_us * UINT64_C(1000);
    const bool is_on_beat = tsm_sampler.due_ns > 0 && tsm_sampler.due_ns + period_ns / 2 > now_ns;
    return tsm_sampler.due_ns = (is_on_beat ? tsm_sampler.due_ns : now_ns) + period_ns;
}
