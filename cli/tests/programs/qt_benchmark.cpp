// SPDX-License-Identifier: GPL-2.0-or-later
#include "qt_benchmark.h"

#include <QFile>
#include <QRegularExpression>
#include <QTest>

static volatile int sink;

void Benchmark::initTestCase()
{
    QFile maps("/proc/self/maps");
    QVERIFY(maps.open(QFile::ReadOnly));
    QString tool = QRegularExpression("\\w+grind-\\w+-linux").match(maps.readAll()).captured();
    qInfo("tool: %s", qPrintable(tool));
}

void Benchmark::loop_data()
{
    QTest::addColumn<int>("length");
    for (int times = 1; times <= 3; times++)
        QTest::addRow("%d", times) << 100000 * times;
}

void Benchmark::loop()
{
    QFETCH(int, length);
    QBENCHMARK
    {
        for (int i = 0; i < length; i++)
            sink = i;
    }
}

QTEST_GUILESS_MAIN(Benchmark)
