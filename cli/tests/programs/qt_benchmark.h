// SPDX-License-Identifier: GPL-2.0-or-later
// A Qt Test benchmark of a loop at three lengths, which also says which tool it ran under.
#ifndef ARCGRIND_TESTS_PROGRAMS_QT_BENCHMARK_H
#define ARCGRIND_TESTS_PROGRAMS_QT_BENCHMARK_H

#include <QObject>

class Benchmark : public QObject
{
    Q_OBJECT

  private slots:
    void initTestCase();
    void loop_data();
    void loop();
};

#endif
