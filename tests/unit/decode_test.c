// SPDX-License-Identifier: GPL-2.0-or-later
// Holds the decoder to objdump, on every instruction of the system's C and C++ libraries.
#include "check.h"
#include "tool/direct/decode.h"

#include <regex.h>
#include <string.h>

typedef struct {
    unsigned long address;
    UChar bytes[2 * LONGEST_INSTRUCTION + 1];
    UInt length;
    const char *text;
} Listed;

static regex_t forbidden;

// "  26380:\tff 25 7a cc 1a 00    \tjmp    *0x1acc7a(%rip)        # 1d3000 <name>"
static Bool parse(char *line, Listed *listed)
{
    char *next, *text = strrchr(line, '\t');
    *listed = (Listed){.address = strtoul(line, &next, 16)};
    if (!text || *next != ':' || text == next + 1)
        return False;
    *text = '\0';
    listed->text = text + 1;
    text[1 + strcspn(text + 1, "<\n")] = '\0';
    for (char *byte = next + 1; listed->length < LONGEST_INSTRUCTION; byte = next) {
        UChar value = strtoul(byte, &next, 16);
        if (next == byte)
            break;
        listed->bytes[listed->length++] = value;
    }
    return True;
}

static Flow flow_of(const char *text)
{
    Bool is_computed = strchr(text, '*') != NULL;
    if (strstr(text, "call"))
        return is_computed ? FLOW_COMPUTED_CALL : FLOW_CALL;
    if (strstr(text, "jmp"))
        return is_computed ? FLOW_COMPUTED_JUMP : FLOW_JUMP;
    if (strchr(text, 'j') || strstr(text, "loop"))
        return FLOW_BRANCH;
    return strstr(text, "ret") ? FLOW_RETURN : FLOW_ON;
}

static Bool agrees(const Listed *listed, const Decoded *decoded)
{
    const char *text = listed->text, *comment = strchr(text, '#');
    unsigned long target = listed->address + listed->length + decoded->distance;
    char spelt[20];
    snprintf(spelt, sizeof spelt, " %lx ", target);
    Bool has_target = decoded->flow == FLOW_BRANCH || decoded->flow == FLOW_JUMP ||
                      decoded->flow == FLOW_CALL || comment;
    return decoded->length == listed->length && decoded->flow == flow_of(text) &&
           decoded->is_rip_relative == (strstr(text, "(%rip)") != NULL) &&
           decoded->uses_fs == (strstr(text, "%fs:") != NULL) &&
           (!has_target || strstr(text, spelt)) &&
           (!strstr(text, "%r10") || decoded->registers & 1 << 10) &&
           (!strstr(text, "%r11") || decoded->registers & 1 << 11) &&
           regexec(&forbidden, text, 0, NULL, 0) != 0;
}

static void check_library(const char *name)
{
    char line[4096];
    unsigned long all = 0, copied = 0;
    snprintf(line, sizeof line, "objdump -d -w \"$(cc -print-file-name=%s)\"", name);
    FILE *listing = popen(line, "r"); // NOLINT(cert-env33-c): the command is ours
    CHECK(listing);
    for (Listed listed; fgets(line, sizeof line, listing);) {
        Decoded decoded;
        if (!parse(line, &listed))
            continue;
        all++;
        decode_instruction(listed.bytes, &decoded);
        if (!decoded.can_be_copied)
            continue;
        copied++;
        if (!agrees(&listed, &decoded))
            printf("%s, %lx: %s\n", name, listed.address, listed.text);
        CHECK(agrees(&listed, &decoded));
    }
    printf("%s: %lu of %lu instructions may be copied\n", name, copied, all);
    CHECK(pclose(listing) == 0 && all > 10000 && copied > all / 5 * 4);
}

int main(void)
{
    CHECK(regcomp(&forbidden,
                  "%(mm[0-7]|st|gs|zmm)|^(f|x(save|rstor|begin|abort|getbv)|"
                  "sys|cpuid|rd[tr]|pause|pushf|popf|std|cld|ud2|int|hlt|emms)",
                  REG_EXTENDED | REG_NOSUB) == 0);
    check_library("libc.so.6");
    check_library("libm.so.6");
    check_library("libstdc++.so.6");
    regfree(&forbidden);
}
