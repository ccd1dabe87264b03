#include "proto/document/lens/npy.h"
#include "proto/document/lens/tensor_statistics.h"
#include "proto/document/summary.h"
#include "tests/fuzz/targets/invariants.h"

namespace pg::fuzz {
namespace {

constexpr std::array tensorTypes{"tensorflow.TensorProto", "onnx.TensorProto"};

/// A few bytes can declare any number of elements, and an export has to write them all.
constexpr Count mostExported = 4096;

Status checkTensor(const Tensor& values) {
    values.describe();
    for (const Count index : {Count{0}, values.count() / 2, values.count() - 1}) {
        if (values.count() > 0)
            values.type().format(values.element(index));
    }
    if (values.type().isString())
        return {};
    PG_TRY(statisticsOf(values));
    StringSink file;
    if (values.count() > mostExported || !writeNpy(values, file))
        return {};
    const Result<TensorPtr> back = readNpy(Rope(file.take()));
    PG_TRY(back);
    PG_TRY(expect((*back)->shape() == values.shape(), "A tensor comes back from .npy in another shape."));
    const Result<TensorDifference> difference = differenceOf(values, **back);
    PG_TRY(difference);
    return expect(difference->differing == 0, "A tensor comes back from .npy with other values.");
}

Status runTensor(std::string_view input) {
    const char* type = tensorTypes[takeChoice(input, tensorTypes.size())];
    const Result<Document> document = openInput(input, type, Encoding::Binary, Syntax::Wire);
    if (!document)
        return {};
    summarize(document->root());
    const Result<TensorPtr> opened = openTensor(document->root(), {});
    return opened ? checkTensor(**opened) : Status();
}

std::vector<std::string> tensorSeeds() {
    std::vector<std::string> seeds;
    for (const char* values : {"dtype: DT_FLOAT float_val: [1, 2]", "dtype: DT_BFLOAT16 half_val: 16256",
                               "dtype: DT_INT4 tensor_content: '\\1\\16\\2\\3'",
                               "dtype: DT_STRING tensor_content: '\\1\\2\\0\\0abc'",
                               "dtype: DT_COMPLEX64 scomplex_val: [1, 2]", "dtype: DT_INT64 int64_val: -1"})
        seeds.push_back(withChoice(
            0, encoded(tensorTypes[0],
                       values + std::string(" tensor_shape { dim { size: 2 } dim { size: 2 } }"))));
    for (const char* values : {"data_type: 1 float_data: [1, 2]", "data_type: 16 int32_data: [16256, 0]",
                               "data_type: 22 raw_data: '\\341'", "data_type: 8 string_data: ['a', 'b']"})
        seeds.push_back(withChoice(1, encoded(tensorTypes[1], values + std::string(" dims: 2"))));
    return seeds;
}

Status runNpy(std::string_view input) {
    const Result<TensorPtr> read = readNpy(Rope(std::string(input)));
    return read ? checkTensor(**read) : Status();
}

std::vector<std::string> npySeeds() {
    std::vector<std::string> seeds;
    for (const char* layout : {"'<f4', 'fortran_order': False", "'>i4', 'fortran_order': True",
                               "'|S4', 'fortran_order': False", "'<U1', 'fortran_order': False"}) {
        const std::string header = "{'descr': " + std::string(layout) + ", 'shape': (2, 3), }\n";
        seeds.push_back(std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
                        std::string(24, '\1'));
    }
    return seeds;
}

} // namespace

const Target tensor{runTensor, tensorSeeds};
const Target npy{runNpy, npySeeds};

} // namespace pg::fuzz
