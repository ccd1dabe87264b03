#include "proto/query/tensor_csv.h"

#include "proto/query/table/delimited_text.h"

namespace pg {

void appendTensorCell(std::string& out, const ElementType& type, std::string_view element, char separator) {
    if (!type.isString())
        out += type.format(element);
    else if (element.empty())
        out += "\"\""; // Alone on a line, it would be skipped as a blank one.
    else
        appendDelimited(out, withFormulaGuard(std::string(element)), separator);
}

Status writeTensorCsv(const Tensor& tensor, Sink& sink, Progress& progress) {
    const ElementType& type = tensor.type();
    const Count columns = tensor.shape().size() > 1 ? tensor.shape().back() : 1;
    const Count blockSize = type.isString() ? 1 : 1 << 14;
    progress.start(tensor.count());
    for (Count from = 0; from < tensor.count(); from += blockSize, progress.advance(blockSize)) {
        if (progress.isCancelled())
            return Error::cancelled();
        const Count count = std::min(blockSize, tensor.count() - from);
        const std::string elements = type.isString() ? tensor.element(from) : tensor.elements(from, count);
        const std::size_t width = elements.size() / count;
        std::string text;
        for (Count i = 0; i < count; ++i) {
            appendTensorCell(text, type, std::string_view(elements).substr(i * width, width), ',');
            text += (from + i + 1) % columns == 0 ? '\n' : ',';
        }
        PG_TRY(sink.write(text));
    }
    return {};
}

} // namespace pg
