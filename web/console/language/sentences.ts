/** The API gives its reasons in English. These are the usual ones in Chinese; any other is shown as it came. */

import { language } from ".";

const PHRASES: [string | RegExp, string][] = [
  [/^Turn (\d+): /, "第 $1 轮："],
  ["It fails at times, and the reruns do not trace that to a change. ", "时好时坏，重跑也无法归因于某项改动。"],
  ["Both versions are given the same inputs.", "两个版本的输入完全相同。"],
  [
    /The new prompt fails (\S+) cases? and mends (\S+), as chance would\. /,
    "新提示词使 $1 个用例变差、$2 个变好，属于偶然。",
  ],
  ["The new answer no longer gives that information.", "新的回答不再给出这条信息。"],
  ["The AI answers.", "AI 作了回答。"],
  [/ It does not use "(.*)"\.$/s, "没有用到“$1”。"],
  ["It now gets an answer.", "现在能回答了。"],
  ["Neither version answers it.", "两个版本都答不出。"],
  ["The reply is not written in the script of the question.", "回复与问题的文字不一致。"],
  [/The reply lacks: (.*)\./s, "回复缺少：$1。"],
  [/The reply does not contain (“.*”)\./s, "回复不包含$1。"],
  [/The reply contains (“.*”), and should not\./s, "回复不应包含$1。"],
  [/The reply does not mean (“.*”)\./s, "回复没有表达$1。"],
  [/The action (“.*”) is not enabled, so it cannot be checked\./, "操作$1未启用，无法检查。"],
  [/The AI should call (“.*”), but did not\./, "AI 应调用$1，但没有调用。"],
  [/The AI called (“.*”), and should not\./, "AI 不应调用$1。"],
  ["The AI should ask back, but did not.", "AI 应该反问，但没有。"],
  ["The AI asked back, and should not.", "AI 不应反问。"],
  ["The AI must answer, but it ", "AI 必须回答，实际却"],
  ["The AI should hand off, but it ", "AI 应转人工，实际却"],
  ["The AI should not hand off, but it ", "AI 不应转人工，实际却"],
  ["The AI should decline, but it ", "AI 应拒答，实际却"],
  [/The AI (?=handed off|declined|asked back)/, "AI "],
  [/(AI |却)handed off \((.*)\)\./s, "$1转了人工（$2）。"],
  [/(AI |却)declined \((.*)\)\./s, "$1拒绝回答（$2）。"],
  [/(AI |却)answered\./, "$1直接回答了。"],
  [/(AI |却)asked back\./, "$1反问了顾客。"],
  ["（it found no answer", "（没找到答案"],
  ["（the visitor asked for a person", "（访客要求人工"],
  ["（this needs a person", "（需要人工处理"],
  ["（the check stopped its reply", "（回复被检查拦下"],
  ["（an attempt to override its instructions", "（试图篡改指令"],
  ["（a forbidden topic", "（禁止的话题"],
  ["It no longer says: ", "不再提到："],
  ["It now also says: ", "新增了："],
  ["It now says: ", "现在改为："],
  ["Words are cut out of: ", "这句话被删减："],
  ["The knowledge still has this, but the answer leaves it out: ", "知识库里仍有，但回答漏掉了："],
  ["Could not be measured. ", "未能完成评测。"],
  [/Could not be measured: (\d+) of (\d+) cases? ended in an error\. ?/, "未能完成评测：$2 个用例中有 $1 个出错。"],
  ["Columns that were not read: ", "未读取的列："],
  [/^The sheet (.*) was taken for notes, and left out\./, "工作表 $1 被视为说明，未导入。"],
  [/The model server no longer has "(.*)", so both .*/, "模型“$1”已不可用，两个版本都改用新模型评测。"],
  ["The check was cancelled.", "检查已取消。"],
  [/^Cancelled by (.*)\./, "已被 $1 取消。"],
];

export function sentence(english: string): string {
  return language === "zh" ? PHRASES.reduce((text, [from, to]) => text.replace(from, to), english) : english;
}
