# What the benchmarks' summaries share: sorted lists, and the lines that `report' in lib.sh takes.
function absolute(x) {
    return x < 0 ? -x : x
}

function add(list, value,    at) {
    for (at = ++size[list]; at > 1 && item[list, at - 1] > value; at--)
        item[list, at] = item[list, at - 1]
    item[list, at] = value
}

# An empty list gives "", which misses every target.
function quantile(list, fraction) {
    return size[list] ? item[list, 1 + int((size[list] - 1) * fraction + 0.5)] : ""
}

function median(list) {
    return quantile(list, 0.5)
}

function percent(list,    i, sum) {
    for (i = 1; i <= size[list]; i++)
        sum += item[list, i]
    return size[list] ? 100 * sum / size[list] : ""
}

function target(label, value, sense, limit) {
    print label "|" value "|" sense "|" limit
}

function figure(label, text) {
    print label "|" text
}
