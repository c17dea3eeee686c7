"""Seeded inputs of mixed content, each as large as asked."""

import json
import random
from pathlib import Path
from typing import Any

WORDS = (
    "buffer queue frame sensor clock route cache table stream packet window filter motor signal "
    "channel sample report timer engine layer port block record cursor ledger beacon"
).split()
NUMBERS = ["u8", "u16", "u24", "u32", "u48", "u64", "i8", "i16", "i32", "i64", "f32", "f64", "bool"]


def sentence(rng: random.Random) -> str:
    return "The " + " ".join(rng.choices(WORDS, k=rng.randint(3, 12))) + "."


def unit_names(count: int) -> list[str]:
    return [f"{WORDS[number % len(WORDS)]}{number}" for number in range(count)]


def fields(rng: random.Random, types: list[str], most: int) -> str:
    return "".join(
        f'<field name="{word}" type="{rng.choice(types)}" doc="{sentence(rng)}"'
        + rng.choice(["", "", "", ' count="3"'])
        + "/>\n"
        for word in rng.sample(WORDS, rng.randint(1, most))
    )


def subsystem(rng: random.Random, number: int, name: str, used: str) -> str:
    """An enum, two records, a union, two packets and a label. `used` is an earlier subsystem."""
    values = "".join(f'<value name="{word}"/>' for word in rng.sample(WORDS, rng.randint(2, 8)))
    cases = "".join(
        f'<case name="{word}">{fields(rng, [*NUMBERS, f"{used}_point"], 3)}</case>\n'
        for word in rng.sample(WORDS, rng.randint(2, 4))
    )
    return f"""
<label name="{name}_task" doc="{sentence(rng)}"/>
<enum name="{name}_mode" type="u8" doc="{sentence(rng)}">{values}</enum>
<record name="{name}_point">{fields(rng, NUMBERS, 5)}</record>
<record name="{name}_state"><doc>{sentence(rng)} See `{used}_point`. **{sentence(rng)}**</doc>
  <bits type="u16">
    <field name="mode" bits="15-12" type="{name}_mode"/>
    <field name="level" bits="{rng.randint(4, 11)}-1"/><field name="has_note" bits="0"/>
  </bits>
  {fields(rng, [*NUMBERS, f"{name}_point", f"{used}_mode"], 8)}
  <field name="note" type="{rng.choice(["string", "cstring"])}" if="has_note"/>
</record>
<union name="{name}_step" tag="u8">{cases}</union>
<packet name="{name}_status" id="{2 * number + 1}" doc="{sentence(rng)}">
  <field name="state" type="{name}_state"/><field name="point_count" type="u8"/>
  <field name="points" type="{used}_point" count="point_count"/>
  <field name="extra" type="u32" optional="true"/>
</packet>
<packet name="{name}_plan" id="{2 * number + 2}" from="server">
  <field name="steps" type="{name}_step" count="rest"/>
</packet>"""


def schema(count: int, is_revised: bool = False) -> str:
    """In the revision, every fifth subsystem has been designed anew."""
    names = unit_names(count)
    parts = []
    for number, name in enumerate(names):
        rng = random.Random(-number - 1 if is_revised and number % 5 == 0 else number)
        parts.append(subsystem(rng, number, name, names[rng.randint(0, number)]))
    return f'<schema name="plant" version="1.0.0">{"".join(parts)}\n</schema>\n'


def write_c_project(folder: Path, count: int) -> None:
    """Modules that include and call earlier ones, with groups, macros and conditions."""
    rng = random.Random(2)
    names = unit_names(count)
    for number, name in enumerate(names):
        used = names[rng.randint(0, number) // 2]
        words = rng.sample(WORDS, rng.randint(4, 14))
        members = "".join(f"    uint32_t {word}; /**< {sentence(rng)} */\n" for word in words)
        header = f"""/** @file
 * @defgroup {name}_api The {name}
 * {sentence(rng)} It builds on @ref {used}_api.
 * @{{ */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include "{used}.h"

/** {sentence(rng)} */
#define {name.upper()}_LIMIT(n) ((n) * {number + 1}u)

/** {sentence(rng)} */
typedef struct {name} {{
{members}    struct {used} *next; /**< {sentence(rng)} */
}} {name}_t;
"""
        source = f'#include "{name}.h"\n\n#include <stdio.h>\n#include <string.h>\n'
        for word in ["reset", *words]:
            signature = f"int {name}_{word}({name}_t *self, const char *text)"
            header += f"""
/** {sentence(rng)} Call {used}_reset() first.
 * - {sentence(rng)}
 * @param[in,out] self {sentence(rng)}
 * @param text {sentence(rng)}
 * @return Zero, or at most #{name.upper()}_LIMIT. */
{signature};
"""
            source += f"""
{signature}
{{
    for (size_t i = 0; i < strlen(text); i++)
        self->{rng.choice(words)} += {name.upper()}_LIMIT(self->{rng.choice(words)});
#ifdef VERBOSE
    printf("{word}: %s\\n", text);
#endif
    return self->next ? {used}_reset(self->next, text + 1) : 0;
}}
"""
        (folder / f"{name}.h").write_text(header + "/** @} */\n")
        (folder / f"{name}.c").write_text(source)


def write_cpp_library(folder: Path, count: int) -> None:
    """A tree of classes with templates, overloads and lambdas, on the standard library."""
    rng = random.Random(3)
    standard = "algorithm functional map memory optional string vector".split()
    containers = ["std::vector<int>", "std::vector<std::string>", "std::map<int, std::string>"]
    names = [name.title() for name in unit_names(count)]
    for number, name in enumerate(names):
        base = names[(number - 1) // 3] if number else ""
        includes = [f"<{header}>" for header in standard] + [f'"{base}.hpp"'] * bool(base)
        methods = members = bodies = ""
        for word in rng.sample(WORDS, rng.randint(3, 9)):
            type_ = rng.choice(containers)
            methods += f"""    /// {sentence(rng)}
    const {type_} &{word}() const {{ return m_{word}; }}
    /// {sentence(rng)} @see {word}()
    void {word}({type_} value);
"""
            members += f"    {type_} m_{word}; ///< {sentence(rng)}\n"
            bodies += f"""
void {name}::{word}({type_} value)
{{
    if (std::any_of(value.begin(), value.end(), [&](auto &) {{ return describe().has_value(); }}))
        m_{word} = std::move(value);
}}
"""
        (folder / f"{name}.hpp").write_text(
            "#pragma once\n"
            + "".join(f"#include {include}\n" for include in includes)
            + f"""
namespace plant {{
/// {sentence(rng)}
class {name}{f" : public {base}" if base else ""} {{
public:
    /// {sentence(rng)}
    virtual std::optional<std::string> describe() const {{ return "{name}"; }}
    /// {sentence(rng)} @tparam T {sentence(rng)}
    template <class T> std::unique_ptr<T> make(std::function<T(const {name} &)> with) const
    {{
        return std::make_unique<T>(with(*this));
    }}
{methods}private:
{members}}};
}}
"""
        )
        source = f'#include "{name}.hpp"\n\nnamespace plant {{{bodies}}}\n'
        (folder / f"{name}.cpp").write_text(source)


def profiler_json(layer_count: int, inference_count: int = 40) -> str:
    """As Arm NN prints it, with kernels below some workloads."""
    rng = random.Random(4)

    def event(number: int, starts: list[float], stops: list[float]) -> dict[str, Any]:
        lengths = [stop - start for start, stop in zip(starts, stops)]
        series = {"": lengths, " (Start)": starts, " (Stop)": stops}
        return {"type": "Event"} | {
            f"Wall clock time{part}_#{number}": {
                "type": "Measurement",
                "raw": [round(time, 3) for time in times],
                "unit": "us",
            }
            for part, times in series.items()
        }

    first = now = [4e8 + 1000.0 * layer_count * run for run in range(inference_count)]
    workloads = {}
    for number in range(3, 3 + 2 * layer_count, 2):
        usual = rng.uniform(2, 400)
        starts, now = now, [time + usual * rng.uniform(0.8, 2) for time in now]
        key = f"{rng.choice(['Neon', 'Cl', 'Ref'])}{rng.choice(WORDS).title()}Workload_Execute"
        workloads[f"{key}_#{number}"] = workload = event(number, starts, now)
        if rng.random() < 0.3:
            workload[f"kernel_#{number + 1}"] = event(number + 1, starts, now)
    inference = event(1, first, now) | {"Execute_#2": event(2, first, now) | workloads}
    return json.dumps({"ArmNN": {"inference_measurements_#1": inference}}, indent="\t")
