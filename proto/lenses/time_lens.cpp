#include "proto/document/lens.h"
#include "proto/document/lens/natural_text.h"
#include "proto/lenses/support/nodes.h"

#include <google/protobuf/util/time_util.h>

#include <QRegularExpression>

namespace pg {
namespace {

using pb::util::TimeUtil;

/// Timestamp and Duration, written as in JSON.
class TimeLens final : public Lens, public NaturalTextLens {
public:
    std::vector<std::string> subjects() const override { return {timestamp, "google.protobuf.Duration"}; }

    std::optional<QString> summary(const Node& node) const override {
        const std::optional<std::string> text = naturalText(node);
        return text ? std::optional(QString::fromStdString(*text)) : std::nullopt;
    }

    std::optional<std::string> naturalText(const Node& message) const override {
        const std::int64_t seconds = message.child("seconds").integer();
        const auto nanos = static_cast<std::int32_t>(message.child("nanos").integer());
        if (typeNameOf(message) == timestamp) {
            const bool isValid = seconds >= TimeUtil::kTimestampMinSeconds &&
                                 seconds <= TimeUtil::kTimestampMaxSeconds && nanos >= 0 && nanos < billion;
            return isValid ? std::optional(spell<pb::Timestamp>(seconds, nanos)) : std::nullopt;
        }
        const bool isValid = seconds >= TimeUtil::kDurationMinSeconds &&
                             seconds <= TimeUtil::kDurationMaxSeconds && nanos > -billion &&
                             nanos < billion && (seconds >= 0 || nanos <= 0) && (seconds <= 0 || nanos >= 0);
        return isValid ? std::optional(spell<pb::Duration>(seconds, nanos)) : std::nullopt;
    }

    Status setFromNaturalText(Edit& edit, const Node& message, std::string_view text) const override {
        static const QRegularExpression duration(R"(^-?\d{1,11}(\.\d{1,9})?s$)");
        const QString trimmed = QString::fromStdString(std::string(text)).trimmed();
        if (trimmed.isEmpty() || trimmed == "{}")
            return store(edit, message, pb::Duration());
        if (typeNameOf(message) == timestamp) {
            if (pb::Timestamp time; TimeUtil::FromString(trimmed.toStdString(), &time))
                return store(edit, message, time);
            return Error::invalid(QObject::tr("Write a time such as 2024-05-17T09:30:00Z or "
                                              "2024-05-17T11:30:00.25+02:00."));
        }
        if (pb::Duration length;
            duration.match(trimmed).hasMatch() && TimeUtil::FromString(trimmed.toStdString(), &length))
            return store(edit, message, length);
        return Error::invalid(QObject::tr("Write a duration in seconds, such as 90s or -0.25s."));
    }

private:
    static constexpr const char* timestamp = "google.protobuf.Timestamp";
    static constexpr std::int32_t billion = 1000000000;

    template <typename Time>
    static std::string spell(std::int64_t seconds, std::int32_t nanos) {
        Time time;
        time.set_seconds(seconds);
        time.set_nanos(nanos);
        return TimeUtil::ToString(time);
    }

    template <typename Time>
    static Status store(Edit& edit, const Node& message, const Time& time) {
        if (!message.isPresent())
            PG_TRY(edit.create(message));
        PG_TRY(storePart(edit, message.child("seconds"), time.seconds()));
        return storePart(edit, message.child("nanos"), time.nanos());
    }

    static Status storePart(Edit& edit, const Node& part, std::int64_t number) {
        if (!part)
            return Error::invalid(QObject::tr("This schema's time has other fields than the standard one."));
        return part.integer() == number ? Status()
                                        : edit.set(part, Value::ofInteger(part.valueType().type, number));
    }
};

} // namespace

std::shared_ptr<const Lens> makeTimeLens() {
    return std::make_shared<const TimeLens>();
}

} // namespace pg
