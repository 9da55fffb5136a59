const drawing = {
  show(conversation, board, step) {
    const now = conversation.calls[step];
    byId("seer").textContent = now ? `What seat ${now.seat} saw` : "The episode is over";
    byId("seen").textContent = now?.drawn ?? conversation.revealed ?? "";
    byId("seen").classList.toggle("revealed", !now);
    byId("whole").textContent = board;
  },
};
