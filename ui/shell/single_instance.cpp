#include "ui/shell/single_instance.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDir>
#include <QGuiApplication>
#include <QLocalServer>
#include <QLocalSocket>
#include <QStandardPaths>

namespace pg {
namespace {

constexpr int handOverPatience = 2000; ///< Milliseconds, after which a window that hangs is passed over.

} // namespace

QString SingleInstance::defaultName() {
    if (QGuiApplication::platformName() == "offscreen" || QGuiApplication::platformName() == "minimal")
        return {};
    const QStringList identity{QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation),
                               qEnvironmentVariable("DISPLAY"), qEnvironmentVariable("WAYLAND_DISPLAY"),
                               qEnvironmentVariable("SESSIONNAME")};
    QString name =
        "protoglass-1-" +
        QCryptographicHash::hash(identity.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(12);
#ifdef Q_OS_LINUX
    // In a shared folder, another user could take the name first.
    const QString folder = qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR")
                               ? QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)
                               : QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    name = QDir().mkpath(folder) ? folder + '/' + name : QString();
#endif
    return name;
}

SingleInstance::SingleInstance(QString name, QObject* parent) : QObject(parent), m_name(std::move(name)) {}

bool SingleInstance::handOver(const QStringList& paths) const {
    if (m_name.isEmpty())
        return false;
    QLocalSocket socket;
    socket.connectToServer(m_name);
    if (!socket.waitForConnected(handOverPatience))
        return false;
    QDataStream stream(&socket);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << paths;
    socket.flush();
    return socket.waitForReadyRead(handOverPatience);
}

void SingleInstance::listen() {
    if (m_name.isEmpty())
        return;
    QLocalSocket probe;
    probe.connectToServer(m_name);
    if (probe.waitForConnected(handOverPatience))
        return;
    QLocalServer::removeServer(m_name); // A window that was killed leaves its socket behind.
    auto* server = new QLocalServer(this);
    server->setSocketOptions(QLocalServer::UserAccessOption);
    connect(server, &QLocalServer::newConnection, this, [this, server] { accept(*server); });
    server->listen(m_name);
}

void SingleInstance::accept(QLocalServer& server) {
    while (QLocalSocket* socket = server.nextPendingConnection()) {
        connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QLocalSocket::readyRead, this, [this, socket] {
            QDataStream stream(socket);
            stream.setVersion(QDataStream::Qt_6_0);
            stream.startTransaction();
            QStringList paths;
            stream >> paths;
            if (!stream.commitTransaction())
                return;
            socket->write("\n");
            socket->flush();
            Q_EMIT received(paths);
        });
    }
}

} // namespace pg
