#include "ui/common/log.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/dist_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace pg {
namespace {

const std::shared_ptr<spdlog::sinks::dist_sink_mt>& logSinks() {
    static const auto sinks = std::make_shared<spdlog::sinks::dist_sink_mt>();
    return sinks;
}

void logQtMessage(QtMsgType type, const QMessageLogContext&, const QString& message) {
    const bool isChatter = type == QtDebugMsg || type == QtInfoMsg;
    spdlog::log(isChatter ? spdlog::level::debug : spdlog::level::warn, "{}", message.toStdString());
}

} // namespace

void startLogging() {
    const auto console = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    if (qEnvironmentVariableIsEmpty("SPDLOG_LEVEL"))
        console->set_level(spdlog::level::warn);
    logSinks()->set_sinks({console});
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("protoglass", logSinks()));
    spdlog::flush_on(spdlog::level::trace);
    spdlog::cfg::load_env_levels();
    qInstallMessageHandler(logQtMessage);
}

QString logFilePath() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/logs/protoglass.log";
}

void startLogFile() {
    constexpr std::size_t fileSize = 1 << 20;
    constexpr std::size_t olderFiles = 2;
    QDir().mkpath(QFileInfo(logFilePath()).path());
    try {
        logSinks()->add_sink(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
            QFile::encodeName(logFilePath()).toStdString(), fileSize, olderFiles));
    } catch (const spdlog::spdlog_ex& failure) {
        spdlog::warn("No log file: {}", failure.what());
    }
    spdlog::info("Protoglass {} on Qt {}, {}", PROTOGLASS_VERSION, qVersion(),
                 QSysInfo::prettyProductName().toStdString());
}

void logInfo(const QString& line) {
    spdlog::info("{}", line.toStdString());
}

void logDebug(const QString& line) {
    spdlog::debug("{}", line.toStdString());
}

} // namespace pg
