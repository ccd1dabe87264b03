#include "proto/io/result.h"

#include <QStringList>

namespace pg {

QString Location::describe() const {
    QStringList parts;
    if (line > 0 && !file.isEmpty()) {
        parts << QStringLiteral("%1:%2:%3").arg(file, QString::number(line), QString::number(column));
    } else {
        parts << file;
        if (line > 0)
            parts << QObject::tr("line %1, column %2").arg(line).arg(column);
        else if (offset >= 0)
            parts << QObject::tr("byte %1").arg(offset);
    }
    parts << path;
    parts.removeAll(QString());
    return parts.join(QStringLiteral(", "));
}

QString Error::describe() const {
    const QString place = where.describe();
    return place.isEmpty() ? message : place + QStringLiteral(": ") + message;
}

} // namespace pg
