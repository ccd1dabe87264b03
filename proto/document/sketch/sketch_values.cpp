#include "proto/document/sketch/sketch.h"

#include <QRegularExpression>

namespace pg {

QString spellSketchValues(const SketchValues& values) {
    QStringList parts;
    for (const auto& [number, name] : values)
        parts << QString::fromStdString(name) + " = " + QString::number(number);
    return parts.join(", ");
}

Result<SketchValues> parseSketchValues(const QString& text) {
    static const QRegularExpression separator("[,;\n]");
    static const QRegularExpression value(R"(^\s*([A-Za-z_]\w*)\s*=\s*(-?\d+)\s*$)");
    SketchValues values;
    for (const QString& part : text.split(separator)) {
        if (part.trimmed().isEmpty())
            continue;
        const QRegularExpressionMatch match = value.match(part);
        bool isNumber = false;
        const int number = match.captured(2).toInt(&isNumber);
        if (!isNumber)
            return Error::invalid(
                QObject::tr("Give each value a name and a 32-bit number, as in OFF = 0, ON = 1."));
        if (!values.emplace(number, match.captured(1).toStdString()).second)
            return Error::invalid(QObject::tr("The number %1 has two names.").arg(number));
    }
    return values;
}

} // namespace pg
