#include "proto/document/lens/float_run.h"

#include "proto/syntax/wire_reader.h"

namespace pg {

std::optional<FloatRun> longFloatRunIn(const Body& message) {
    constexpr Offset shortestRun = 4096;
    constexpr std::size_t mostFields = 64;
    if (message.syntax != Syntax::Wire || !message.type || !message.laterParts.empty())
        return std::nullopt;
    std::optional<FloatRun> run;
    std::vector<std::uint32_t> numbers;
    WireReader reader(message.span);
    for (Field found; reader.next(found); numbers.push_back(found.number)) {
        if (found.flaw != Flaw::None || numbers.size() == mostFields)
            return std::nullopt;
        const FieldType* field = message.type->byNumber(found.number);
        if (field && field->isRepeated && isFloating(field->type) && found.form == Form::Bytes &&
            found.value.size() >= shortestRun)
            run = FloatRun{field, found.range(), found.value};
    }
    const bool isWholeList = run && std::ranges::count(numbers, run->field->number) == 1;
    return isWholeList && run->numbers.size() % run->width() == 0 ? run : std::nullopt;
}

} // namespace pg
