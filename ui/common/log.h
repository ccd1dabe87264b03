#pragma once

#include <QString>

namespace pg {

/// Sends the log to standard error, at the level that SPDLOG_LEVEL names, and Qt's warnings to the log.
void startLogging();

/// Also keeps the log in a rotating file, from now on.
void startLogFile();
QString logFilePath();

/// A log is sent along with bug reports, so a line never holds a field's value, a key or an error's text.
void logInfo(const QString& line);
void logDebug(const QString& line);

} // namespace pg
