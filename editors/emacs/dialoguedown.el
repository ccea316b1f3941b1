;;; dialoguedown.el --- DialogueDown scripts, with dialogue-lsp  -*- lexical-binding: t; -*-

;;; Commentary:

;; Load this file from your init file.  It needs Eglot and markdown-mode.

;;; Code:

(require 'conf-mode)
(require 'markdown-mode)

(define-derived-mode dialoguedown-mode markdown-mode "DialogueDown"
  "Major mode for DialogueDown scripts.")

(define-derived-mode dialoguedown-settings-mode conf-toml-mode "DialogueDown settings"
  "Major mode for dialogue.toml and dialogue-lsp.toml.")

(add-to-list 'auto-mode-alist '("\\.[dD][iI][aA][lL][oO][gG][uU][eE]\\.[mM][dD]\\'" . dialoguedown-mode))
(add-to-list 'auto-mode-alist '("/dialogue\\(?:-lsp\\)?\\.toml\\'" . dialoguedown-settings-mode))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '((dialoguedown-mode dialoguedown-settings-mode) "dialogue-lsp")))

(add-hook 'dialoguedown-mode-hook #'eglot-ensure)
(add-hook 'dialoguedown-settings-mode-hook #'eglot-ensure)

(provide 'dialoguedown)
;;; dialoguedown.el ends here
