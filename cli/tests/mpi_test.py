# SPDX-License-Identifier: GPL-2.0-or-later
"""The recipe for clusters, with two real MPI ranks."""

from support import ARCGRIND, Case, main


class Mpi(Case):
    def test_load_of_each_rank(self):
        program = self.compile("ranks.c", compiler="mpicc.mpich")
        self.execute("mpiexec.mpich", "-n", "2", ARCGRIND, "run", "--no-report",
                     "-o", "callgrind.out.rank%q{PMI_RANK}", program)
        survey = self.json("workers", "--by=process", "-f", "solve",
                           "callgrind.out.rank0", "callgrind.out.rank1")
        first, second = sorted(survey["workers"], key=lambda worker: worker["file"])
        self.assertEqual((first["calls"], second["calls"]), (10, 20))
        self.assertEqual(second["cost"], 2 * first["cost"])
        self.assertEqual(survey["cost"]["spread"], first["cost"])


main("mpicc.mpich", "mpiexec.mpich")
