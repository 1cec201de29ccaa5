// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/inheritance.h"

#include "pub_tool_clientstate.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcproc.h"

enum { NUMBERS = 28, TEXTS = 5 };

// In the option, each number is "NUMBER," and then each text is "LENGTH,TEXT".
typedef struct {
    Long *numbers[NUMBERS];
    const HChar **texts[TEXTS];
} Fields;

static Fields fields_of(Inheritance *all)
{
    InheritedOutput *profile = &all->outputs[OUTPUT_PROFILE],
                    *stacks = &all->outputs[OUTPUT_STACKS];
    Lineage *lineage = &all->lineage;
    return (Fields){
        {&all->first_pid,       &profile->stream,        &profile->run_started_at,
         &stacks->stream,       &stacks->run_started_at, &all->is_child,
         &all->file_id,         &all->next_part,         &all->highest_thread,
         &all->has_written,     &all->has_failed,        &all->is_inside,
         &all->helper_socket,   &all->random_seed,       &all->syscall_pass,
         &all->has_new_root,    &all->is_excluded,       &all->fixed_time,
         &all->fixed_busy_time, &lineage->run_time,      &lineage->run_salt,
         &lineage->process,     &lineage->parent,        &lineage->children,
         &lineage->parts,       &all->timeline_thread,   &all->timeline_threads,
         &all->timeline_clock},
        {&all->first_command, &all->directory, &profile->pattern, &stacks->pattern, &all->label}};
}

Inheritance inheritance_of_first_process(void)
{
    const HChar *directory = VG_(get_startup_wd)();
    return (Inheritance){.first_pid = VG_(getpid)(),
                         .first_command = "",
                         .label = "",
                         .directory = directory ? directory : ".",
                         .outputs = {{"", NO_STREAM, 0}, {"", NO_STREAM, 0}},
                         .lineage = lineage_of_new_run(),
                         .next_part = 1};
}

void inheritance_parse(const Option *option, const HChar *argument, const HChar *text)
{
    Fields fields = fields_of(option->target);
    for (UInt i = 0; i < NUMBERS; i++)
        *fields.numbers[i] = option_take_number(argument, &text, ',', NO_STREAM, OPTION_NO_LIMIT);
    for (UInt i = 0; i < TEXTS; i++) {
        SizeT length = option_take_number(argument, &text, ',', 0, (Long)VG_(strlen)(text));
        if (length > VG_(strlen)(text))
            options_refuse(argument, "The value is cut short.");
        *fields.texts[i] = VG_(memcpy)(allocate_forever(length + 1), text, length);
        text += length;
    }
}

static Bool is_inheritance(const HChar *argument)
{
    return VG_STREQN(sizeof INHERITANCE_OPTION, argument, INHERITANCE_OPTION "=");
}

static void replace_argument(HChar *argument)
{
    XArray *arguments = VG_(args_for_valgrind);
    Word last = VG_(sizeXA)(arguments) - 1;
    Word first_passed_on = VG_(args_for_valgrind_noexecpass);
    if (last >= first_passed_on && is_inheritance(ELEMENT(HChar *, arguments, last)))
        VG_(dropTailXA)(arguments, 1);
    VG_(addToXA)(arguments, &argument);
}

void inheritance_pass_on(Inheritance inheritance)
{
    Fields fields = fields_of(&inheritance);
    XArray *text = NEW_ARRAY(HChar);
    VG_(xaprintf)(text, INHERITANCE_OPTION "=");
    for (UInt i = 0; i < NUMBERS; i++)
        VG_(xaprintf)(text, "%lld,", *fields.numbers[i]);
    for (UInt i = 0; i < TEXTS; i++)
        VG_(xaprintf)(text, "%lu,%s", VG_(strlen)(*fields.texts[i]), *fields.texts[i]);
    VG_(addToXA)(text, "");

    static XArray *before; // of an exec that failed
    replace_argument(VG_(indexXA)(text, 0));
    if (before)
        VG_(deleteXA)(before);
    before = text;
}
