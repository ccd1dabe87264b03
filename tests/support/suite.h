#pragma once

#include <QObject>
#include <QTest>

#include <memory>

namespace pg::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* sourceFile, SuiteFactory factory) noexcept;

/// Runs the suite whose file stem is the first argument; the other arguments go to Qt Test.
int runSuite(int argc, char** argv);

} // namespace pg::test

#define PG_TEST_SUITE(Class)                                                                                 \
    [[maybe_unused]] const bool registered##Class = pg::test::registerSuite(                                 \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
