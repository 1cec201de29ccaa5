// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/processor.h"

#include "pub_tool_machine.h"
#include "tool/base/auxiliary_vector.h"
#include "tool/base/options.h"
#include "tool/core/system.h"

#if defined(VGA_amd64)
#ifndef VEX_HWCAPS_AMD64_FMA3 // older versions take it to come with AVX2
#define VEX_HWCAPS_AMD64_FMA3 0
#endif
// Those of a Haswell, without its source of random numbers.
#define FIXED_FEATURES                                                                             \
    (VEX_HWCAPS_AMD64_SSE3 | VEX_HWCAPS_AMD64_SSSE3 | VEX_HWCAPS_AMD64_CX16 |                      \
     VEX_HWCAPS_AMD64_LZCNT | VEX_HWCAPS_AMD64_RDTSCP | VEX_HWCAPS_AMD64_AVX |                     \
     VEX_HWCAPS_AMD64_BMI | VEX_HWCAPS_AMD64_AVX2 | VEX_HWCAPS_AMD64_F16C | VEX_HWCAPS_AMD64_FMA3)
#define FIXED_DESCRIPTION "amd64-cx16-lzcnt-rdtscp-sse3-ssse3-avx-avx2-bmi-f16c-fma"
#elif defined(VGA_x86)
#define FIXED_FEATURES                                                                             \
    (VEX_HWCAPS_X86_MMXEXT | VEX_HWCAPS_X86_SSE1 | VEX_HWCAPS_X86_SSE2 | VEX_HWCAPS_X86_SSE3)
#define FIXED_DESCRIPTION "x86-mmxext-sse1-sse2-sse3"
#else
#define FIXED_FEATURES 0
#define FIXED_DESCRIPTION "baseline"
#endif

#if defined(VGA_arm64)
#define FIXED_HWCAP 0x3 // floating point and SIMD, which every such processor has
#else
#define FIXED_HWCAP 0xBFEBFBFF // what VEX's CPUID gives in EDX
#endif

static VexArch architecture;
static UInt features;

static void set_entry(AuxiliaryKind kind, UWord value)
{
    UWord *entry = auxiliary_vector_find(kind);
    if (entry)
        *entry = value;
}

void processor_init(void)
{
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(&architecture, &host);
    features = host.hwcaps;
    if (!options.fixed_cpu)
        return;
    if (FIXED_FEATURES & ~features)
        options_refuse("--fixed-cpu=yes", "It needs a processor with %s, but this one has %s.",
                       FIXED_DESCRIPTION, LibVEX_ppVexHwCaps(architecture, features));
    if (FIXED_FEATURES)
        features = FIXED_FEATURES;
    if (features != host.hwcaps && !core_set_processor_features(features))
        options_refuse("--fixed-cpu=yes", "This build of Valgrind does not let Arcgrind change the "
                                          "features that it shows.");
    set_entry(AUXILIARY_HWCAP, FIXED_HWCAP);
    set_entry(AUXILIARY_HWCAP2, 0);
}

UInt processor_features(void)
{
    return features;
}

// VEX describes only the first features that it is asked about, which are the host's.
const HChar *processor_describe(void)
{
    return options.fixed_cpu ? FIXED_DESCRIPTION : LibVEX_ppVexHwCaps(architecture, features);
}
