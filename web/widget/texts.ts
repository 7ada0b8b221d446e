import type { Language } from "./options";

const en = {
  title: "Support",
  testTitle: "Test chat",
  open: "Open chat",
  close: "Close chat",
  unread: "Open chat: new messages",
  fresh: "New conversation",
  parting: "Start over? You will no longer see this conversation, or replies to it.",
  leave: "Start over",
  stay: "Keep it",
  greeting: "Hi! How can we help?",
  greetingNote: "Our AI assistant answers first. You can ask for a person at any time.",
  conversation: "Conversation",
  message: "Message",
  placeholder: "Write a message…",
  send: "Send",
  tooLong: "This message is too long. The limit is 4,000 characters.",
  you: "You",
  ai: "AI",
  staff: "Support team",
  sources: "Sources",
  typing: "Writing a reply",
  confirm: "Confirm",
  cancel: "Cancel",
  retry: "Not sent. Try again",
  status: {
    ai: "AI assistant",
    waiting: "Waiting for a person",
    staff: "You are talking to a person",
    resolved: "Resolved",
  },
  trouble: {
    offline: "No connection. Trying again…",
    busy: "Too many messages at once. Trying again shortly…",
    identity: "We could not confirm who you are. Please reload the page.",
    refused: "That did not work. Please try again.",
  },
};

const zh: Texts = {
  title: "在线客服",
  testTitle: "试聊",
  open: "打开对话",
  close: "关闭对话",
  unread: "打开对话：有新消息",
  fresh: "新对话",
  parting: "要重新开始吗？您将无法再查看当前对话及后续回复。",
  leave: "重新开始",
  stay: "保留对话",
  greeting: "您好！有什么可以帮您？",
  greetingNote: "AI 助手会先为您解答，您可以随时要求转人工。",
  conversation: "对话",
  message: "消息",
  placeholder: "请输入消息…",
  send: "发送",
  tooLong: "消息太长，最多 4000 个字符。",
  you: "您",
  ai: "AI",
  staff: "人工客服",
  sources: "来源",
  typing: "正在回复",
  confirm: "确认",
  cancel: "取消",
  retry: "未发送，点击重试",
  status: { ai: "AI 助手", waiting: "正在等待人工客服", staff: "人工客服正在为您服务", resolved: "已解决" },
  trouble: {
    offline: "连接已断开，正在重试…",
    busy: "消息发送过于频繁，稍后自动重试…",
    identity: "无法确认您的身份，请刷新页面。",
    refused: "操作未成功，请重试。",
  },
};

export type Texts = typeof en;

export const TEXTS = { en, zh };

export function languageOf(wish: string | undefined): Language {
  const tag = [wish, document.documentElement.lang, navigator.language].find(Boolean);
  return tag?.toLowerCase().startsWith("zh") ? "zh" : "en";
}
