#pragma once

#include <QObject>
#include <QStringList>

class QLocalServer;

namespace pg {

/// Lets a second start hand its files to the window that is already running. The local socket admits this
/// user alone, and carries nothing but paths.
class SingleInstance : public QObject {
    Q_OBJECT

public:
    /// One for each user and display. Empty where there is no display to share.
    static QString defaultName();

    explicit SingleInstance(QString name, QObject* parent = nullptr);

    /// Whether a running window has taken the paths, which must be absolute.
    bool handOver(const QStringList& paths) const;

    /// Becomes the window that gets the files, unless another one is.
    void listen();

Q_SIGNALS:
    void received(const QStringList& paths);

private:
    void accept(QLocalServer& server);

    QString m_name;
};

} // namespace pg
